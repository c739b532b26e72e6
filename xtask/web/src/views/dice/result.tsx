// One result in full: a chance, a number or a tally of symbols.

import { fraction, number, tabular } from "../../format";
import { type Figure, Figures } from "../../ui/figures";
import { type Column, Table } from "../../ui/table";
import { Chances, MAX_RANKED, Ranking } from "./chances";
import type { DiceForm } from "./fields";
import {
  doubtOf,
  isNamed,
  measuresOf,
  nameOfValue,
  type Outcome,
  type Row,
  shown,
  startsWhole,
} from "./row";

const MAX_SHOWN_TOTAL_DIGITS = 12;

export function Result({ row, form }: { row: Row; form: DiceForm }) {
  const isTally = !row.mean && !!row.symbol_means;
  const byChance = row.outcomes.toSorted((one, other) => other.probability - one.probability);
  if (byChance.length === 0) return <Figures figures={figuresOf(row)} />;
  return (
    <>
      <Figures figures={figuresOf(row)} leads={!isTally} />
      {!isTally && !row.is_question && <Chances rows={[row]} form={form} />}
      {isTally && (
        <Ranking
          title={
            byChance.length > MAX_RANKED
              ? `The ${MAX_RANKED} likeliest results`
              : "The chance of each result"
          }
          chances={byChance.slice(0, MAX_RANKED).map((one) => [nameOfValue(one), one.probability])}
        />
      )}
      <Outcomes
        row={row}
        outcomes={isTally ? byChance : row.outcomes}
        peak={byChance[0].probability}
      />
    </>
  );
}

function figuresOf(row: Row): (Figure | false)[] {
  const means = measuresOf(row).map((measure): Figure => {
    const name = measure.isChance ? measure.name || "Chance" : `Mean ${measure.name}`.trim();
    const doubt = doubtOf(measure);
    return [name, shown(measure), doubt ? `95%: ${doubt}` : fraction(measure.value)];
  });
  if (!row.counted || !row.mean || row.is_question) return means;
  const { std_dev, median, outcomes, more, cut_short, approximation } = row.counted;
  const [low, high] = [outcomes.at(0), outcomes.at(-1)].map((end) => number(end?.value ?? null));
  // Floats leave out the far tails, and a cut may be at either end.
  const hasLowest = !approximation && !cut_short && outcomes.length > 0 && startsWhole(outcomes);
  return [
    ...means,
    std_dev !== null && ["Deviation", number(std_dev)],
    median !== null && ["Median", number(median)],
    hasLowest && ["Range", more ? `${low} and up` : `${low} to ${high}`],
  ];
}

function Outcomes({ row, outcomes, peak }: { row: Row; outcomes: Outcome[]; peak: number }) {
  const { is_question, symbol_means } = row;
  const total = row.counted?.total;
  const name = (outcome: Outcome) =>
    is_question ? (outcome.value ? "Yes" : "No") : nameOfValue(outcome);
  const counts = Object.keys(symbol_means ?? {}).map(
    (symbol): Column<Outcome> => ({
      heading: symbol,
      cell: ({ symbols }) => (symbols && Object.hasOwn(symbols, symbol) ? symbols[symbol] : 0),
    }),
  );
  const running = (heading: string, key: "at_least" | "at_most"): Column<Outcome> | false =>
    !is_question &&
    outcomes[0]?.[key] != null && { heading, cell: (outcome) => tabular(outcome[key] ?? 0) };
  return (
    <Table
      caption="Every outcome"
      rows={outcomes}
      columns={[
        ...(counts.length && !isNamed(row) ? counts : [{ heading: "Result", cell: name }]),
        {
          heading: "Chance",
          cell: ({ probability }) => tabular(probability),
          bar: ({ probability }) => probability / peak,
        },
        running("At least", "at_least"),
        running("At most", "at_most"),
        !!total &&
          total.length <= MAX_SHOWN_TOTAL_DIGITS && {
            heading: "Exactly",
            cell: ({ ways }) => `${ways}/${total}`,
          },
      ]}
    />
  );
}
