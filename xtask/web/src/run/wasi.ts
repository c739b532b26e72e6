// One run of a program, on files that exist only in memory. The tests also run this in Node.

import {
  wasi as abi,
  ConsoleStdout,
  File,
  OpenFile,
  PreopenDirectory,
  WASI,
} from "@bjorn3/browser_wasi_shim";

export interface Job {
  /** The command line, from the program's name on. */
  args: string[];
  files?: Record<string, Blob>;
  /** The run ends once it has written more than this to standard output. */
  maxBytes?: number;
  /** Only about this much of standard output is kept, from its end. */
  lastBytes?: number;
}

export interface Outcome {
  /** The exit code, or what ended the run before it had one. */
  end: number | "overflow" | "trap" | "unreadable";
  stdout: Blob;
  /** For "unreadable", the name of the file. */
  stderr: string;
  /** The files that the program made. */
  files: Record<string, Blob>;
}

class Overflow extends Error {}

/** The shim's own sink claims to be a terminal, for which the programs shorten long answers. */
class Pipe extends ConsoleStdout {
  private chunks: Uint8Array<ArrayBuffer>[] = [];
  private written = 0;
  private kept = 0;

  constructor({ maxBytes = Infinity, lastBytes = Infinity }: Partial<Job> = {}) {
    super((bytes) => {
      this.chunks.push(bytes.slice());
      this.written += bytes.length;
      this.kept += bytes.length;
      while (this.kept - this.chunks[0].length > lastBytes) {
        this.kept -= this.chunks.shift()?.length ?? 0;
      }
      if (this.written > maxBytes) throw new Overflow();
    });
  }

  fd_fdstat_get() {
    return { ret: 0, fdstat: new abi.Fdstat(abi.FILETYPE_REGULAR_FILE, 0) };
  }

  contents() {
    return new Blob(this.chunks);
  }
}

export async function run(program: WebAssembly.Module, job: Job): Promise<Outcome> {
  const inputs = new Map<string, File>();
  for (const [name, blob] of Object.entries(job.files ?? {})) {
    // A browser reads a file only as it was when it was chosen, and a folder not at all.
    const bytes = await blob.arrayBuffer().catch(() => undefined);
    if (!bytes) return { end: "unreadable", stdout: new Blob(), stderr: name, files: {} };
    inputs.set(name, new File(bytes));
  }
  const folder = new PreopenDirectory(".", new Map(inputs));
  const [stdout, stderr] = [new Pipe(job), new Pipe()];
  const descriptors = [new OpenFile(new File([])), stdout, stderr, folder];
  // A NUL would silently end its argument.
  const args = job.args.map((arg) => arg.replaceAll("\0", "\ufffd"));
  const wasi = new WASI(args, [], descriptors, { debug: false });
  countArgumentsInBytes(wasi);

  const imports = { wasi_snapshot_preview1: wasi.wasiImport };
  const instance = await WebAssembly.instantiate(program, imports);
  let end: Outcome["end"];
  try {
    end = wasi.start(instance as Parameters<WASI["start"]>[0]);
  } catch (thrown) {
    end = thrown instanceof Overflow ? "overflow" : "trap";
  }

  const files: Outcome["files"] = {};
  for (const [name, entry] of folder.dir.contents) {
    if (entry instanceof File && !inputs.has(name)) files[name] = new Blob([entry.data.slice()]);
  }
  return { end, stdout: stdout.contents(), stderr: await stderr.contents().text(), files };
}

/** The shim counts UTF-16 units and then writes UTF-8, so `≥` would overrun the program's buffer. */
function countArgumentsInBytes(wasi: WASI) {
  wasi.wasiImport.args_sizes_get = (countAt: number, sizeAt: number) => {
    const memory = new DataView(wasi.inst.exports.memory.buffer);
    memory.setUint32(countAt, wasi.args.length, true);
    memory.setUint32(sizeAt, new TextEncoder().encode(`${wasi.args.join("\0")}\0`).length, true);
    return abi.ERRNO_SUCCESS;
  };
}
