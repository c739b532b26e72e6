import { useState } from "preact/hooks";
import { useDrop } from "../../form/file-picker";

/** The longest saved programs have some tens of kilobytes. */
const MAX_BYTES = 1e6;

/** Puts the text of a file, chosen or dropped anywhere on the page, into the editor. */
export function OpenProgram({ onOpen }: { onOpen(text: string): void }) {
  const [problem, setProblem] = useState("");

  function open([file, ...more]: File[]) {
    if (more.length > 0) return setProblem("Open one program at a time.");
    if (file.size > MAX_BYTES) return setProblem(`“${file.name}” is too long for a program.`);
    // Unlike `file.text()`, a reader follows a byte-order mark.
    const reader = new FileReader();
    reader.onerror = () => setProblem(`“${file.name}” cannot be read.`);
    reader.onload = () => {
      setProblem("");
      onOpen(String(reader.result).replace(/\r\n?/g, "\n"));
    };
    reader.readAsText(file);
  }

  const isOver = useDrop(open);
  return (
    <>
      <label class={isOver ? "drop wide slim over" : "drop wide slim"}>
        <input
          type="file"
          class="unseen"
          onChange={({ currentTarget }) => {
            if (currentTarget.files?.length) open([...currentTarget.files]);
            currentTarget.value = "";
          }}
        />
        <span class="quiet">
          AnyDice programs run as they are. Paste one, or <b>open a file</b>.
        </span>
      </label>
      {problem && (
        <p class="problem wide" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
