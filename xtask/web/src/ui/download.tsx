import { useEffect, useState } from "preact/hooks";
import { sentence } from "../format";
import { produce } from "../run/ask";
import type { Job } from "../run/wasi";
import { Icon } from "./icon";
import { save } from "./save";

interface Props {
  job: Job;
  /** What makes the job write the file. */
  flags: string[];
  name: string;
  label: string;
  primary?: boolean;
}

/** A button that saves what the program itself writes. */
export function Download({ job, flags, name, label, primary }: Props) {
  const [running, setRunning] = useState<AbortController>();
  const [problem, setProblem] = useState("");
  useEffect(() => () => running?.abort(), [running]);

  async function download() {
    const controller = new AbortController();
    setRunning(controller);
    setProblem("");
    const file = await produce(job, flags, controller.signal);
    if (controller.signal.aborted) return;
    setRunning(undefined);
    if (file instanceof Blob) save(name, file);
    else setProblem(file.message);
  }

  return (
    <>
      <button
        type="button"
        class={primary ? "primary" : undefined}
        aria-disabled={!!running}
        // A quick download is over before the second click of a double click.
        onClick={(event) => !running && event.detail < 2 && download()}
      >
        <Icon name="download" />
        {label}
      </button>
      {running && (
        <button type="button" class="late" onClick={() => setRunning(undefined)}>
          Cancel the download
        </button>
      )}
      {problem && (
        <p role="alert" class="bad">
          The download failed. {sentence(problem)}
        </p>
      )}
    </>
  );
}
