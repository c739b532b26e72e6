// One result of a program, counted or simulated, and names for its parts.

import type { Counted, Exact, ListedOutcome, Simulated } from "#reports/dice";
import { type Interval, number, percent } from "../../format";

export type Outcome = Omit<ListedOutcome, "ways"> & { ways?: string | null };

/** What the two kinds of row share, and what either adds. */
export interface Row extends Pick<Counted, "title" | "label" | "where" | "is_question"> {
  mean: Exact | null;
  symbol_means: Record<string, Exact> | null;
  outcomes: Outcome[];
  counted?: Counted;
  simulated?: Simulated;
}

export const ofCounted = (counted: Counted): Row => ({ ...counted, counted });

export function ofSimulated(simulated: Simulated): Row {
  const inexact = (decimal: number) => ({ fraction: null, decimal });
  const means = simulated.symbol_means && Object.entries(simulated.symbol_means);
  return {
    ...simulated,
    mean: simulated.mean === null ? null : inexact(simulated.mean),
    symbol_means: means && Object.fromEntries(means.map(([name, one]) => [name, inexact(one)])),
    simulated,
  };
}

/** Numbers the labels that repeat, so that no row takes the place of another. */
export function namedApart(rows: Row[]): Row[] {
  const uses = new Map<string, number>();
  return rows.map((row) => {
    const use = (uses.get(row.title) ?? 0) + 1;
    uses.set(row.title, use);
    if (use === 1) return row;
    return { ...row, title: `${row.title} (${use})`, label: `${row.label ?? ""} (${use})`.trim() };
  });
}

export type Chance = "probability" | "at_least" | "at_most";

/**
 * A chance at any number, also one that cannot come up. It is undefined only beyond the listed part
 * of an endless result.
 */
export function chanceAt({ outcomes, counted }: Row, chance: Chance, value: number) {
  let [place, end] = [0, outcomes.length];
  while (place < end) {
    const middle = (place + end) >> 1;
    if ((outcomes[middle].value ?? 0) < value) place = middle + 1;
    else end = middle;
  }
  const [below, next] = [outcomes[place - 1], outcomes[place]];
  if (next?.value === value) return next[chance] ?? 0;
  if (counted?.more && (!next || (!below && !startsWhole(outcomes)))) return undefined;
  return { probability: 0, at_least: next?.at_least ?? 0, at_most: below?.at_most ?? 0 }[chance];
}

/** Whether nothing lies below the first outcome that is listed. */
export const startsWhole = ([first]: Outcome[]) => first.at_most === first.probability;

export function nameOfValue({ value, symbols }: Pick<Outcome, "value" | "symbols">) {
  if (value !== null) return number(value);
  const parts = Object.entries(symbols ?? {}).map(([symbol, count]) =>
    count === 1 ? symbol : `${number(count)} ${symbol}`,
  );
  return parts.join(", ") || "nothing";
}

/** The label and the swept values, but for the name `except`. */
export function nameOfRow({ label, where }: Pick<Row, "label" | "where">, except?: string) {
  const swept = Object.entries(where).filter(([name]) => name !== except);
  return [label, ...swept.map(([name, value]) => `${name} = ${value}`)].filter(Boolean).join(", ");
}

/** Whether every outcome is one symbol, as in "hit" or "miss". */
export const isNamed = ({ outcomes }: Row) =>
  outcomes.every(({ symbols }) => Object.values(symbols ?? {}).join() === "1");

/** A figure that sums up a result. */
export interface Measure {
  /** Empty where the result has only one. */
  name: string;
  value: Exact;
  isChance: boolean;
  /** At 95%, if it was simulated. */
  interval?: Interval | null;
}

export function measuresOf(row: Row): Measure[] {
  const { mean, is_question, simulated } = row;
  if (mean)
    return [{ name: "", value: mean, isChance: is_question, interval: simulated?.interval }];
  const isChance = isNamed(row);
  return Object.entries(row.symbol_means ?? {}).map(([name, value]) => ({
    name,
    value,
    isChance,
    interval: simulated?.symbol_intervals?.[name],
  }));
}

export const shown = ({ value, isChance }: Measure) => (isChance ? percent(value) : number(value));

export const doubtOf = ({ interval, isChance }: Measure) =>
  interval?.map((end) => (isChance ? percent(end) : number(end))).join(" to ");
