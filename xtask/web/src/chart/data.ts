// A chart's numbers as CSV, since a report's own CSV holds its answer and not its picture.

import type { ChartSpec, Layer, Point } from "./spec";

type Cell = string | number | undefined;

/** One row for each point. Chances are shares of 1, as in every other CSV. */
export function toCsvFile({ x, y, layers }: ChartSpec): Blob {
  // An unnamed trace or mark is decoration, and a point at NaN is a gap.
  const drawn = layers.filter(({ kind, name }) => name || (kind !== "trace" && kind !== "mark"));
  const all = drawn.flatMap((layer) =>
    layer.points.filter(({ y }) => !Number.isNaN(y)).map((point) => ({ layer, point })),
  );
  const columns: [string, (point: Point, layer: Layer) => Cell][] = [
    ["Series", (_, layer) => layer.name],
    [x.label, (point) => point.span?.[0] ?? x.names?.[point.x] ?? point.x],
    [`${x.label}, up to`, (point) => point.span?.[1]],
    [y.label, (point) => point.y],
    [`${y.label}, up to`, (point) => point.top],
  ];
  const used = columns.filter(([, cell]) =>
    all.some(({ point, layer }) => cell(point, layer) !== undefined),
  );
  const rows = [
    used.map(([heading]) => heading),
    ...all.map(({ point, layer }) => used.map(([, cell]) => cell(point, layer))),
  ];
  return new Blob(
    rows.map((row) => `${row.map(written).join(",")}\n`),
    { type: "text/csv" },
  );
}

/** Text that a spreadsheet would run as a formula gets a leading `'`. */
function written(cell: Cell) {
  if (typeof cell !== "string") return cell ?? "";
  const text = cell.replace(/\p{Cc}/gu, " ").replace(/^(?=\s*[-+=@])/, "'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
