import { Chart } from "../../chart/chart";
import { type Layer, nth } from "../../chart/spec";
import { Switch } from "../../form/controls";
import { number, tabular } from "../../format";
import { type Column, Table } from "../../ui/table";
import type { DiceForm } from "./fields";
import { chanceAt, type Row } from "./row";

/** Tails below this share of the peak cannot be seen, and would only squeeze the rest. */
const LEAST_VISIBLE = 1e-4;
const MAX_UNTRIMMED_OUTCOMES = 40;
/** More bars of several results would be too thin to tell apart. */
const MAX_GROUPED_BARS = 70;
export const MAX_RANKED = 12;

const STEPS = { probability: undefined, at_least: "until", at_most: "from" } as const;

/** The chance of each number. Running chances are steps, and a number that cannot come up has 0. */
export function Chances({ rows, form }: { rows: Row[]; form: DiceForm }) {
  const { chance } = form.values;
  const all = rising(rows.flatMap(visible));
  const [low, high] = [all[0], all[all.length - 1]];
  const isFew = rows.length === 1 || rows.length * (high - low + 1) <= MAX_GROUPED_BARS;
  const kind = chance === "probability" && isFew ? "bars" : "line";
  const placesOf = (row: Row) => {
    if (chance !== "probability") return all;
    if (kind === "bars") return visible(row);
    // A line must come down beside each outcome, or it would bridge the gaps.
    const near = visible(row).flatMap((value) => [value - 1, value, value + 1]);
    return rising(near).filter((value) => value >= low && value <= high);
  };
  const layers = rows.map((row, index): Layer => {
    const points = placesOf(row).map((x) => ({ x, y: chanceAt(row, chance, x) ?? Number.NaN }));
    const legend = rows.length > 1 && { name: row.title, colour: nth(index) };
    return { kind, steps: STEPS[chance], points, ...legend };
  });
  return (
    <Chart
      title={`The chance of ${form.fields.chance.options[chance].toLowerCase()} each result`}
      x={{ label: "Result", whole: true }}
      y={{ label: "Chance", percent: true }}
      layers={layers}
    >
      <Switch form={form} name="chance" />
    </Chart>
  );
}

/** Named chances, as a bar each. */
export function Ranking({ title, chances }: { title: string; chances: [string, number][] }) {
  return (
    <Chart
      title={title}
      x={{ label: "Result", names: chances.map(([name]) => name) }}
      y={{ label: "Chance", percent: true }}
      layers={[{ kind: "bars", points: chances.map(([, y], x) => ({ x, y })) }]}
    />
  );
}

/** The chances of several results, with a row for each number. */
export function ChanceTable({ rows, form }: { rows: Row[]; form: DiceForm }) {
  const { chance } = form.values;
  const column = (row: Row): Column<number> => ({
    heading: row.title,
    cell(value) {
      const found = chanceAt(row, chance, value);
      return found === undefined ? "not listed" : tabular(found);
    },
  });
  return (
    <Table
      caption={`${form.fields.chance.options[chance]} each result`}
      rows={rising(rows.flatMap(({ outcomes }) => outcomes.map(({ value }) => value ?? 0)))}
      columns={[{ heading: "Result", cell: (value) => number(value) }, ...rows.map(column)]}
    />
  );
}

const rising = (values: number[]) => [...new Set(values)].sort((one, other) => one - other);

function visible({ outcomes }: Row) {
  const values = outcomes.map(({ value }) => value ?? 0);
  if (outcomes.length <= MAX_UNTRIMMED_OUTCOMES) return values;
  const peak = outcomes.reduce((most, { probability }) => Math.max(most, probability), 0);
  const shows = outcomes.map(({ probability }) => probability >= peak * LEAST_VISIBLE);
  return values.slice(shows.indexOf(true), shows.lastIndexOf(true) + 1);
}
