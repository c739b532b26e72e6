import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { counted, whole } from "../format";

const FIRST_ROWS = 40;
const MAX_ROWS = 2000;
const MAX_COLUMNS = 60;

export interface Column<Row> {
  heading: string;
  cell(row: Row, index: number): ComponentChildren;
  /** Numbers, the default, line up on the right. Words and digits start on the left, and wrap. */
  kind?: "words" | "digits";
  /** From 0 to 1, drawn as a bar beside the cell's text. */
  bar?(row: Row): number;
  /** From 0 to 1, drawn as the depth of the cell's colour. */
  heat?(row: Row): number;
}

interface Props<Row> {
  caption: string;
  rows: Row[];
  /** Those that do not apply are given as false. */
  columns: (Column<Row> | false)[];
}

/** A table that shows its first rows, and more on request. */
export function Table<Row>({ caption, rows, ...props }: Props<Row>) {
  const [limit, setLimit] = useState(FIRST_ROWS);
  const all = props.columns.filter((column) => !!column);
  const columns = all.slice(0, MAX_COLUMNS);
  return (
    <div class="table">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it */}
      <section tabIndex={0} aria-label={caption}>
        <table>
          <caption>{caption}</caption>
          <thead>
            <tr>
              {columns.map(({ heading, kind, bar }) => (
                <th key={heading} scope="col" class={bar ? "bar" : kind}>
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, limit).map((row, index) => (
              <tr key={index}>{columns.map((column) => cell(column, row, index))}</tr>
            ))}
          </tbody>
        </table>
      </section>
      {(rows.length > limit || all.length > columns.length) && (
        <p class="buttons quiet">
          {whole(Math.min(limit, rows.length))} of {counted(rows.length, "row")}
          {all.length > columns.length && `, ${columns.length} of ${whole(all.length)} columns`}{" "}
          shown.
          {rows.length > limit && limit < MAX_ROWS && (
            <button type="button" onClick={() => setLimit(Math.min(limit * 5, MAX_ROWS))}>
              Show more
            </button>
          )}
        </p>
      )}
    </div>
  );
}

function cell<Row>({ cell, kind, bar, heat }: Column<Row>, row: Row, index: number) {
  const share = (bar ?? heat)?.(row);
  if (share === undefined) return <td class={kind}>{cell(row, index)}</td>;
  return (
    <td class={bar ? "bar" : "heat"} style={{ "--share": share }}>
      <span>{cell(row, index)}</span>
    </td>
  );
}
