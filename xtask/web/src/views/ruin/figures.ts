// Figures that several answers share.

import type { Odds } from "#reports/ruin";
import { type Exact, fraction, number, percent, roughPercent, share, signed } from "../../format";
import type { Figure } from "../../ui/figures";

type Accuracy = Pick<Odds, "error">;

/** A chance, to no more digits than its error allows. */
export function chanceFigure(name: string, chance: Exact, { error }: Accuracy): Figure {
  if (!error) return [name, percent(chance), fraction(chance)];
  return [name, roughPercent(chance, error), `off by up to ${share(error, 2)}`];
}

export function edgeFigure({ edge, edge_staked }: Pick<Odds, "edge" | "edge_staked">): Figure {
  if (edge_staked?.decimal == null) return ["Edge", signed(edge, 4), "for each bet"];
  return ["Edge", `${signed(edge_staked.decimal * 100, 4)}%`, "of each stake"];
}

/** Play that may never end has infinite means, which are left out. */
export function expectations(odds: Odds): (Figure | false)[] {
  const digits = odds.error ? 3 : undefined;
  const mean = (name: string, value: Exact | null, show = number): Figure | false =>
    !!value && (value.decimal !== null || !!value.scientific) && [name, show(value, digits)];
  return [
    mean("Expected gain", odds.mean_gain, signed),
    edgeFigure(odds),
    mean("Bets, on average", odds.mean_bets),
    mean("Staked, on average", odds.mean_staked),
  ];
}
