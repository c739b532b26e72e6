import { useEffect, useState } from "preact/hooks";

/** Hands over the files that are dropped anywhere on the page. Returns whether some hover. */
export function useDrop(onDrop: (files: File[]) => void) {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      const handle = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        setOver(type === "dragover");
        const { files } = event.dataTransfer;
        if (type === "drop" && files.length > 0) onDrop(namedApart(files));
      };
      addEventListener(type, handle, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [onDrop]);
  return isOver;
}

interface Props {
  files: File[];
  hint: string;
  /** From `useDrop`, which the view calls so that a drop works on every tab. */
  isOver: boolean;
  multiple?: boolean;
  onPick(files: File[]): void;
}

export function FilePicker({ files, hint, isOver, multiple, onPick }: Props) {
  return (
    <label class={isOver ? "drop wide over" : "drop wide"}>
      <input
        type="file"
        class="unseen"
        multiple={multiple}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) onPick(namedApart(currentTarget.files));
          // So that the same file can be chosen again once it is mended.
          currentTarget.value = "";
        }}
      />
      <b>{multiple ? "Drop files here, or choose some" : "Drop a file here, or choose one"}</b>
      <span class="quiet">{hint} Nothing is uploaded.</span>
      {files.map(({ name }) => (
        <code key={name}>{name}</code>
      ))}
    </label>
  );
}

/** Stands where the answer will be. A reload or a link brings no file with it. */
export function FileWanted({ onSample }: { onSample(): void }) {
  return (
    <div class="card stack">
      <p class="verdict" role="status">
        Choose a file, or drop it on this page.
      </p>
      <p class="quiet">No file is stored, so after a reload it has to be chosen again.</p>
      <div class="buttons">
        <button type="button" onClick={onSample}>
          Try an example file
        </button>
      </div>
    </div>
  );
}

/** A program finds all the files in one folder, and takes `-` for its standard input. */
function namedApart(files: FileList) {
  const taken = new Set(["-"]);
  return [...files].map((file) => {
    let name = file.name;
    for (let copy = 2; taken.has(name); copy++) name = `(${copy}) ${file.name}`;
    taken.add(name);
    return name === file.name ? file : new File([file], name);
  });
}
