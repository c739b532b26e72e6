// The cookbook and the notation, straight from the manual.

import { useState } from "preact/hooks";
import manual from "../../../../../docs/dice-reference.md";
import { Segments } from "../../form/controls";
import type { Span } from "../../manual";
import { revealAnswer } from "../../ui/workbench";
import { COOKBOOK } from "./cookbook";

const PAGES = { label: "Help", options: { cookbook: "Cookbook", notation: "Notation" } };

/** The tables that say what each piece of notation means. */
const NOTATION = manual.flatMap(({ title, blocks }) => {
  const tables = blocks.filter((block) => block.kind === "table");
  const rows = tables
    .filter(({ headings }) => headings[0] === "Written")
    .flatMap(({ rows }) => rows);
  return rows.length ? [{ title, rows }] : [];
});

export function Reference({ onPick }: { onPick(program: string): void }) {
  const [page, setPage] = useState("cookbook");
  function pick(program: string) {
    onPick(program);
    revealAnswer();
  }
  return (
    <section class="card reference" aria-label="Help">
      <Segments spec={PAGES} value={page} onChange={setPage} />
      {page === "cookbook"
        ? COOKBOOK.map(({ title, recipes }, index) => (
            <details key={title} open={index === 0}>
              <summary>{title}</summary>
              {recipes.map(({ title, about, program }) => (
                <button key={title} type="button" onClick={() => pick(program)}>
                  <b>{title}</b>
                  <span class="quiet">{marked(about)}</span>
                </button>
              ))}
            </details>
          ))
        : NOTATION.map(({ title, rows }, index) => (
            <details key={title} open={index === 0}>
              <summary>{title}</summary>
              <dl>
                {rows.map(([written, meaning]) => (
                  <div key={written[0].text}>
                    <dt>{marked(written)}</dt>
                    <dd class="quiet">{marked(meaning)}</dd>
                  </div>
                ))}
              </dl>
            </details>
          ))}
    </section>
  );
}

const marked = (spans: Span[]) =>
  spans.map(({ type, text }, index) =>
    type === "codespan" ? <code key={index}>{text}</code> : text,
  );
