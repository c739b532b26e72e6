// Several results, from `show` and `for`: first side by side, and then any one in full.

import { useState } from "preact/hooks";
import { Chart } from "../../chart/chart";
import { toCsvFile } from "../../chart/data";
import { type ChartSpec, type Layer, MAX_SERIES, nth } from "../../chart/spec";
import { Control } from "../../form/controls";
import { number, tabular } from "../../format";
import { Icon } from "../../ui/icon";
import { save } from "../../ui/save";
import { type Column, Table } from "../../ui/table";
import { Chances, ChanceTable, MAX_RANKED, Ranking } from "./chances";
import type { DiceForm } from "./fields";
import { Result } from "./result";
import { doubtOf, type Measure, measuresOf, nameOfRow, type Row, shown } from "./row";

const MAX_MENU_ROWS = 1000;

/** One measure of one result, at each value of the first swept name. */
type Series = Map<number, Measure>;

export function Rows({ rows, form }: { rows: Row[]; form: DiceForm }) {
  const [chosen, setChosen] = useState("");
  const [swept] = Object.keys(rows[0].where);
  const numbers = rows.filter((row) => row.mean && !row.is_question && row.outcomes.length > 0);
  const isOverlaid = numbers.length > 0 && numbers.length <= MAX_SERIES;
  const names = rows.slice(0, MAX_MENU_ROWS).map((row, index) => [`#${index}`, row.title]);
  const row = chosen ? rows[Number(chosen.slice(1))] : undefined;
  return (
    <>
      {swept && <Sweep rows={rows} swept={swept} />}
      {isOverlaid && <Chances rows={numbers} form={form} />}
      {!swept && <Summary rows={rows} />}
      {isOverlaid && <ChanceTable rows={numbers} form={form} />}
      <Control
        spec={{
          label: "See one in full",
          options: { "": "Choose…", ...Object.fromEntries(names) },
        }}
        value={row ? chosen : ""}
        onChange={setChosen}
      />
      {row && <Result row={row} form={form} />}
    </>
  );
}

/** A line for each result. */
function Summary({ rows }: { rows: Row[] }) {
  const lines = rows.flatMap((row) => measuresOf(row).map((measure) => ({ row, measure })));
  const areChances = lines.every(({ measure }) => measure.isChance);
  const isSimulated = rows.some(({ simulated }) => simulated);
  if (areChances && !isSimulated && lines.length > 0 && lines.length <= MAX_RANKED) {
    const chances = lines.map(({ row, measure }): [string, number] => [
      nameOf(row, measure),
      measure.value.decimal ?? 0,
    ]);
    return <Ranking title="Side by side" chances={chances} />;
  }
  const spread = (heading: string, key: "std_dev" | "median"): Column<(typeof lines)[0]> | false =>
    !areChances &&
    rows.some((row) => row.counted?.[key] != null) && {
      heading,
      cell: ({ row }) => (row.is_question ? "" : number(row.counted?.[key] ?? null)),
    };
  return (
    <Table
      caption="Side by side"
      rows={lines}
      columns={[
        { heading: "Result", kind: "words", cell: ({ row, measure }) => nameOf(row, measure) },
        {
          heading: areChances ? "Chance" : "Mean",
          cell: ({ measure }) => shown(measure),
          bar: areChances ? ({ measure }) => measure.value.decimal ?? 0 : undefined,
        },
        isSimulated && { heading: "95% interval", cell: ({ measure }) => doubtOf(measure) },
        spread("Deviation", "std_dev"),
        spread("Median", "median"),
      ]}
    />
  );
}

const nameOf = (row: Row, measure: Measure, except?: string) =>
  [except ? nameOfRow(row, except) : row.title, measure.name].filter(Boolean).join(": ");

/** Charts over the first swept name, and a grid with a column for each series. */
function Sweep({ rows, swept }: { rows: Row[]; swept: string }) {
  const series = new Map<string, Series>();
  for (const row of rows) {
    for (const measure of measuresOf(row)) {
      const name = nameOf(row, measure, swept) || (measure.isChance ? "Chance" : "Mean");
      series.set(name, (series.get(name) ?? new Map()).set(row.where[swept], measure));
    }
  }
  const column = ([heading, one]: [string, Series]): Column<number> => {
    const isChance = areChances(one);
    const decimal = (at: number) => one.get(at)?.value.decimal ?? 0;
    const cell = (at: number) => {
      const measure = one.get(at);
      if (!measure) return "–";
      const isPlain = isChance && decimal(at) > 0 && decimal(at) < 1;
      return isPlain ? tabular(decimal(at)) : shown({ ...measure, isChance });
    };
    return { heading, cell, heat: isChance ? decimal : undefined };
  };
  return (
    <>
      <Trend swept={swept} series={[...series].filter(([, one]) => areChances(one))} percent />
      <Trend swept={swept} series={[...series].filter(([, one]) => !areChances(one))} />
      <Table
        caption={`For each ${swept}`}
        rows={[...new Set(rows.map(({ where }) => where[swept]))]}
        columns={[{ heading: swept, cell: (at) => number(at) }, ...[...series].map(column)]}
      />
      <div class="buttons">
        <button
          type="button"
          onClick={() => save("dice-sweep.csv", toCsvFile(trend(swept, [...series], "Mean")))}
        >
          <Icon name="download" />
          This table
        </button>
      </div>
    </>
  );
}

const areChances = (series: Series) => [...series.values()].every(({ isChance }) => isChance);

function trend(swept: string, series: [string, Series][], label: "Chance" | "Mean"): ChartSpec {
  const layers = series.map(([name, one], index): Layer => {
    const points = [...one].map(([x, { value }]) => ({ x, y: value.decimal ?? Number.NaN }));
    points.sort((left, right) => left.x - right.x);
    // A line would claim the values that the sweep skips.
    const skips = points.some(({ x }, place) => x !== points[0].x + place);
    return {
      kind: skips ? "dots" : "line",
      points,
      ...(series.length > 1 && { name, colour: nth(index) }),
    };
  });
  const [x, y] = [
    { label: swept, whole: true },
    { label, percent: label === "Chance" },
  ];
  return { title: `${label} against ${swept}`, x, y, layers };
}

function Trend(props: { swept: string; series: [string, Series][]; percent?: boolean }) {
  const { swept, series, percent } = props;
  if (series.length === 0) return null;
  const spec = trend(swept, series.slice(0, MAX_SERIES), percent ? "Chance" : "Mean");
  const cut = series.length > MAX_SERIES ? `, the first ${MAX_SERIES} of ${series.length}` : "";
  return <Chart {...spec} title={spec.title + cut} />;
}
