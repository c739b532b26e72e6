import type { ComponentChildren } from "preact";

/** The answer in a sentence. */
export function Verdict({ children }: { children: ComponentChildren }) {
  return (
    <p class="verdict" role="status">
      {children}
    </p>
  );
}

/** A figure with its name, and perhaps a remark below it. */
export type Figure = [name: string, value: string, remark?: string];

interface Props {
  /** Those that do not apply are given as false or null. */
  figures: (Figure | false | null)[];
  /** The first is the answer itself, and stands out. */
  leads?: boolean;
}

export function Figures({ figures, leads }: Props) {
  const given = figures.filter((figure) => !!figure);
  if (given.length === 0) return null;
  return (
    <dl class={leads ? "figures leads" : "figures"}>
      {given.map(([name, value, remark]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
          {remark && <dd class="remark">{remark}</dd>}
        </div>
      ))}
    </dl>
  );
}
