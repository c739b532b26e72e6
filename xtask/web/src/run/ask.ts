// From a command line to a report, or to a problem that can be shown.

import type { Diagnostic } from "#reports/common";
import { start } from "./start";
import type { Job, Outcome } from "./wasi";

const MAX_REPORT_BYTES = 30e6;
const MAX_DOWNLOAD_BYTES = 300e6;
/** How far to run through a report for its summary, and how much of either end to search. */
const SKIMMING = { maxBytes: 2e9, lastBytes: 1e6 };
/** A program exits with 1 when its answer is no, and still reports. */
const ANSWERED: Outcome["end"][] = [0, 1];
const TOO_LARGE = failure("this is too large for a browser; use the command line");

/** What every report has. */
export interface Words {
  summary: string;
  notes: string[];
}

/** A program may report on a part of its input, and then give the `problem` with the rest. */
export type Result<Report> =
  | { kind: "report"; report: Report & Words; problem?: Problem }
  /** In place of a report too large to hold. */
  | { kind: "words"; words: Words; problem?: Problem }
  | Problem;

/** A program's error, or a failure to run it. */
export interface Problem extends Diagnostic {
  kind: "problem";
  /** The program refused the question, so asking again would not help. */
  isRefusal: boolean;
}

export async function ask<Report>(job: Job, signal: AbortSignal): Promise<Result<Report>> {
  const run = (limits: Partial<Job>) => start({ ...adding(job, ["--json"]), ...limits }, signal);
  try {
    const outcome = await run({ maxBytes: MAX_REPORT_BYTES });
    if (outcome.end !== "overflow") {
      const [text, problem] = [await outcome.stdout.text(), problemIn(outcome)];
      if (problem && !text.endsWith("\n}\n")) return problem;
      return { kind: "report", report: JSON.parse(text), problem };
    }

    // A report that is written row by row has its words at the end.
    const opening = await wordsIn(outcome.stdout.slice(0, SKIMMING.lastBytes));
    if (opening) return { kind: "words", words: opening };
    const skimmed = await run(SKIMMING);
    const words = await wordsIn(skimmed.stdout);
    return words
      ? { kind: "words", words, problem: problemIn(skimmed) }
      : (problemIn(skimmed) ?? TOO_LARGE);
  } catch (error) {
    return failure(error);
  }
}

/** Runs a job again with more flags, for the file that it then saves or else for its output. */
export async function produce(
  job: Job,
  flags: string[],
  signal: AbortSignal,
): Promise<Blob | Problem> {
  try {
    const outcome = await start({ ...adding(job, flags), maxBytes: MAX_DOWNLOAD_BYTES }, signal);
    return problemIn(outcome) ?? Object.values(outcome.files)[0] ?? outcome.stdout;
  } catch (error) {
    return failure(error);
  }
}

/** The flags go straight after the command, and so before any `--`. */
function adding(job: Job, flags: string[]): Job {
  return { ...job, args: job.args.toSpliced(2, 0, ...flags, "--error-format=json") };
}

/** Finds the words in a piece of a report, where only fields of the top level are indented by 2. */
async function wordsIn(piece: Blob): Promise<Words | undefined> {
  const text = await piece.text();
  const summary = text.match(/\n {2}"summary": ("[^\n]*")/)?.[1];
  const notes = text.match(/\n {2}"notes": (\[\]|\[\n.*?\n {2}\])/s)?.[1];
  return summary && notes ? { summary: JSON.parse(summary), notes: JSON.parse(notes) } : undefined;
}

function problemIn({ end, stderr }: Outcome): Problem | undefined {
  if (ANSWERED.includes(end)) return undefined;
  if (end === "overflow") return TOO_LARGE;
  if (end === "unreadable") {
    const why = "it is a folder, or has changed since it was chosen; choose the file again";
    return { ...failure(`“${stderr}” cannot be read: ${why}`), isRefusal: true };
  }
  const error = stderr.split("\n").findLast((line) => line.startsWith("{"));
  if (end === "trap" || !error) {
    return failure(
      "the program stopped unexpectedly, perhaps for lack of memory; try a smaller question, " +
        "or the command line",
    );
  }
  return { ...failure(""), ...JSON.parse(error), isRefusal: true };
}

export function failure(cause: unknown): Problem {
  const message = cause instanceof Error ? cause.message : String(cause);
  return { kind: "problem", message, flag: null, span: null, hints: [], isRefusal: false };
}
