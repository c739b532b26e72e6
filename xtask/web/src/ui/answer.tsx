// What surrounds every answer: its words, waiting, problems, downloads and the command line.

import type { ComponentChildren } from "preact";
import { useContext, useRef } from "preact/hooks";
import { join } from "shlex";
import { FormInView } from "../form/form";
import { inWords, withLabels } from "../form/hints";
import type { Words } from "../run/ask";
import type { Answer } from "../run/use-answer";
import { Copy } from "./copy";
import { Download } from "./download";
import { Verdict } from "./figures";
import { ProblemBox } from "./problem";

interface Props<Report> {
  answer: Answer<Report>;
  /** Draws what follows the report's summary and notes. */
  children?(report: Report & Words): ComponentChildren;
  /** The view places the summary and notes itself, with `Spoken`. */
  placesWords?: boolean;
  /** The question is not in the address, so there is no link to it. */
  isPrivate?: boolean;
  /** It is inside or around another answer, which has the frame and the command line. */
  isPart?: boolean;
  /** What is still on offer when the report is too large to show. */
  besideWords?: ComponentChildren;
  /** The view shows a refusal in a place of its own. The last answer then stays, greyed out. */
  showsRefusal?: boolean;
  /** Flags that make the CSV hold what the screen shows, or false if it cannot. */
  csvFlags?: string[] | false;
}

export function AnswerCard<Report>(props: Props<Report>) {
  const { result, stop, retry } = props.answer;
  const isShownElsewhere = result?.kind === "problem" && result.isRefusal && props.showsRefusal;

  // While a new job runs, the old answer stays as it was drawn for its own question.
  const drawn = useRef<ComponentChildren>(null);
  if (result?.kind === "report") {
    drawn.current = (
      <>
        {!props.placesWords && <Spoken words={result.report} />}
        {result.problem && <ProblemBox problem={result.problem} />}
        {props.children?.(result.report)}
      </>
    );
  } else if (result?.kind === "words") {
    drawn.current = (
      <>
        <Spoken words={result.words} />
        {result.problem && <ProblemBox problem={result.problem} />}
        <p class="note">
          The rest of this answer is too large for the page, but can be downloaded.
        </p>
        {props.besideWords}
      </>
    );
  } else if (result && !isShownElsewhere) {
    drawn.current = (
      <ProblemBox problem={result}>
        {!result.isRefusal && (
          <button type="button" onClick={retry}>
            Try again
          </button>
        )}
      </ProblemBox>
    );
  }

  // The old answer's buttons are about the old question. `inert` would also take away the focus.
  const ignoreIfOld = (event: MouseEvent) => {
    if (!result && (event.target as Element).closest("button")) event.stopPropagation();
  };
  return (
    <div class={props.isPart ? "answer" : "card answer"} aria-busy={!result}>
      {!result && <Working stop={stop} />}
      <div class="stack" inert={isShownElsewhere} onClickCapture={ignoreIfOld}>
        {drawn.current}
      </div>
      {!props.isPart && <Takeaway {...props} />}
    </div>
  );
}

/** A report's own summary, with its first line large, and all of its notes. */
export function Spoken({ words }: { words: Words }) {
  const [answer, ...more] = withLabels(words.summary, useContext(FormInView)).split("\n");
  return (
    <>
      <Verdict>{answer}</Verdict>
      {more.length > 0 && <p class="quiet said">{more.join(" ")}</p>}
      <Notes notes={words.notes} />
    </>
  );
}

export function Notes({ notes }: { notes: string[] }) {
  const form = useContext(FormInView);
  if (notes.length === 0) return null;
  return (
    <ul class="note notes">
      {notes.map((note) => (
        <li key={note}>{inWords(note, form)}</li>
      ))}
    </ul>
  );
}

function Working({ stop }: { stop(): void }) {
  return (
    <div class="working">
      <span role="status">Working…</span>
      <button type="button" onClick={stop}>
        Stop
      </button>
    </div>
  );
}

/** The ways to take an answer elsewhere. */
function Takeaway<Report>({ answer, csvFlags = [], isPrivate }: Props<Report>) {
  const { job, key, result } = answer;
  const command = join(job.args);
  const name = `${job.args[0]}-${job.args[1]}.csv`;
  return (
    <div class="takeaway">
      <code class="command">{command}</code>
      <div class="buttons">
        {csvFlags && result?.kind !== "problem" && (
          <Download
            key={key}
            job={job}
            flags={["--format=csv", ...csvFlags]}
            name={name}
            label="CSV"
          />
        )}
        <Copy text={command} label="Copy command" />
        {!isPrivate && <Copy text={location.href} label="Copy link" />}
      </div>
    </div>
  );
}
