import { useEffect, useRef, useState } from "preact/hooks";
import { ask, failure, type Result } from "./ask";
import type { Job } from "./wasi";

/** A worker that is told to end can stay busy for a while, so none is started for every key. */
const TYPING_PAUSE_MS = 150;

export interface Answer<Report> {
  job: Job;
  /** Differs between any two jobs, also where only a file's content does. */
  key: string;
  /** Undefined while the job runs. It is never that of an earlier job. */
  result?: Result<Report>;
  report?: Report;
  stop(): void;
  retry(): void;
}

/** Runs a job, and again whenever it changes. A run that is no longer wanted is ended. */
export function useAnswer<Report>(args: string[], files: File[] = []): Answer<Report> {
  const job: Job = { args, files: Object.fromEntries(files.map((file) => [file.name, file])) };
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([args, files.map(identify), attempt]);
  const [last, setLast] = useState<{ key: string; result: Result<Report> }>();
  const running = useRef<AbortController | null>(null);

  useEffect(() => {
    const controller = new AbortController();
    running.current = controller;
    const isTyping = document.activeElement?.matches("textarea, input[type=text]");
    const run = async () => {
      const result = await ask<Report>(job, controller.signal);
      if (!controller.signal.aborted) setLast({ key, result });
    };
    const timer = setTimeout(run, isTyping ? TYPING_PAUSE_MS : 0);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [key]);

  const result = last?.key === key ? last.result : undefined;
  return {
    job,
    key,
    result,
    report: result?.kind === "report" ? result.report : undefined,
    stop() {
      running.current?.abort();
      setLast({ key, result: failure("stopped before it had an answer") });
    },
    retry: () => setAttempt(attempt + 1),
  };
}

const identities = new WeakMap<File, number>();

/** A file that is mended and chosen again has the same name, but is another object. */
function identify(file: File) {
  if (!identities.has(file)) identities.set(file, Math.random());
  return identities.get(file);
}
