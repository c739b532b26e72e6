// The chance of ruin, and the bankroll, bet or edge that keeps it to a given risk.

import type { Bankroll, Curve, Found, Odds } from "#reports/ruin";
import { Chart } from "../../chart/chart";
import { ACCENT, type Layer, nth } from "../../chart/spec";
import { number, percent, whole } from "../../format";
import { type Figure, Figures } from "../../ui/figures";
import type { RuinForm } from "./fields";
import { chanceFigure, expectations } from "./figures";

/** What `--chart` adds to a report. */
type Charted<Report> = Report & { curve: Curve | null };

const AMOUNTS = { start: "Bankroll", drawdown: "Drawdown", streak: "Losses in a row" };
const SOUGHT = { bet: "Largest bet", p: "Least chance", rate: "Least win rate" };

export function oddsAnswer(report: Charted<Odds>, form: RuinForm) {
  const hasGoal = !!form.values.goal.trim();
  return (
    <>
      <Figures
        figures={[
          report.median_wealth && ["Median wealth", number(report.median_wealth)],
          report.behind && chanceFigure("Behind", report.behind, report),
          !report.median_wealth && chanceFigure("Ruin", report.ruin, report),
          hasGoal && chanceFigure("Reaching the goal", report.win, report),
          ...expectations(report),
        ]}
        leads
      />
      {report.curve && <Risk curve={report.curve} hasGoal={hasGoal} form={form} />}
    </>
  );
}

export function bankrollAnswer({ bankroll, odds, curve }: Charted<Bankroll>, form: RuinForm) {
  if (bankroll === null) return null;
  const { of, strategy } = form.values;
  const unit = of === "drawdown" && strategy === "fraction" ? "%" : "";
  return (
    <>
      <Enough figure={[AMOUNTS[of], whole(bankroll) + unit]} odds={odds} />
      {curve && <Risk curve={curve} hasGoal={false} form={form} />}
    </>
  );
}

export function findAnswer({ of, value, odds }: Found) {
  if (value === null) return null;
  return (
    <Enough figure={[SOUGHT[of], of === "p" ? percent(value) : number(value, 6)]} odds={odds} />
  );
}

function Enough({ figure, odds }: { figure: Figure; odds: Odds | null }) {
  const rest = odds ? [chanceFigure("Its risk", odds.ruin, odds), ...expectations(odds)] : [];
  return <Figures figures={[figure, ...rest]} leads />;
}

function Risk({ curve, hasGoal, form }: { curve: Curve; hasGoal: boolean; form: RuinForm }) {
  const { points, own } = curve;
  const label = curve.of === "start" ? AMOUNTS.start : curve.label;
  const layers = (chance: "win" | "ruin", name: string, colour: string): Layer[] => [
    {
      ...shapeOf(curve, !!form.values.floor.trim()),
      points: points.map((point) => ({ x: point.at, y: point[chance] })),
      name,
      colour,
    },
    { kind: "mark", colour, points: [{ x: own.at, y: own[chance] }] },
  ];
  return (
    <Chart
      title={`Risk against ${label.toLowerCase()}`}
      x={{ label, whole: curve.of === "streak" }}
      y={{ label: "Chance", percent: true }}
      layers={[
        ...layers("ruin", "Ruin", nth(1)),
        ...(hasGoal ? layers("win", "Reaching the goal", ACCENT) : []),
      ]}
      rules={[{ x: own.at, name: number(own.at) }]}
    />
  );
}

/** A line would hide that the chances change in jumps, where the points are near enough to show it. */
function shapeOf({ of, points, step }: Curve, hasFloor: boolean): Pick<Layer, "kind" | "steps"> {
  const areNear = step && points.slice(1).every(({ at }, index) => at - points[index].at <= step);
  if (!areNear) return { kind: "line" };
  // The jumps then lie somewhere between the points.
  if (hasFloor || points.some(({ at }) => at % step !== 0)) return { kind: "dots" };
  // With bets of 10, a bankroll of 25 is as good as one of 20, and a drawdown of 25 is one of 30.
  return { kind: "line", steps: of === "start" ? "from" : "until" };
}
