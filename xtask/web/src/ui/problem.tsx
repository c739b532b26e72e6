// An error, with a button for each hint that the form can follow.

import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import { type Form, FormInView } from "../form/form";
import { changesFor, fieldOf, follow, inWords, withLabels } from "../form/hints";
import { capitalised, shortened } from "../format";
import type { Problem } from "../run/ask";

/** The characters that an excerpt keeps on each side of a change. */
const CONTEXT = 14;

interface Props {
  problem: Problem;
  /** The field at fault, where the problem's flag does not tell. */
  blamed?: string;
  /** It is about an earlier question, so its hints cannot be followed. */
  isStale?: boolean;
  children?: ComponentChildren;
}

export function ProblemBox({ problem, isStale, children, ...props }: Props) {
  const form = useContext(FormInView);
  const blamed = props.blamed ?? (form && fieldOf(problem.flag, form));
  const message = inWords(problem.message, form);
  const label = problem.flag && blamed && `“${form?.fields[blamed].label}”`;
  return (
    <div class="problem wide" role="alert">
      <p>{label && !message.includes(label) ? `${label}: ${message}` : message}</p>
      {form &&
        problem.hints.map((hint, index) => {
          const changes = changesFor(hint, blamed, form);
          if (!changes) return null;
          const onClick = () => !isStale && form.isCurrent() && follow(changes, form);
          return (
            <button
              key={index}
              type="button"
              class="hint"
              aria-disabled={isStale}
              onClick={onClick}
            >
              {capitalised(withLabels(hint.why, form))}
              <code>{preview(changes, form, "text" in hint)}</code>
            </button>
          );
        })}
      {children}
    </div>
  );
}

function preview(changes: Record<string, string>, { fields, values }: Form, isText: boolean) {
  const parts = Object.entries(changes).map(([name, value]) => {
    const { label, options } = fields[name];
    return isText ? excerpt(values[name], value) : `${label}: ${options?.[value] ?? value}`;
  });
  return shortened(parts.join(", "));
}

/** The stretch in which `mended` differs from `text`, with a little on each side. */
function excerpt(text: string, mended: string) {
  const [old, next] = [[...text], [...mended]];
  const most = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === next[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  const [start, end] = [Math.max(0, head - CONTEXT), next.length - tail + CONTEXT];
  const middle = next.slice(start, end).join("").replace(/\s+/g, " ");
  return (start > 0 ? "…" : "") + middle + (end < next.length ? "…" : "");
}

/** A problem's span as a stretch of the text, in UTF-16 units. */
export function stretchOf({ span }: Problem, text: string): [from: number, to: number] | undefined {
  const bytes = new TextEncoder().encode(text);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const units = (count: number) => decoder.decode(bytes.subarray(0, count)).length;
  return span ? [units(span[0]), units(span[1])] : undefined;
}
