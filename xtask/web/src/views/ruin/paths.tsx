import type { Paths, Simulation } from "#reports/ruin";
import { Chart } from "../../chart/chart";
import { INK, type Layer, nth } from "../../chart/spec";
import { counted, type Interval, percent, signed } from "../../format";
import { Table } from "../../ui/table";
import type { Question, RuinForm } from "./fields";

export function pathsAnswer(
  report: Simulation & { paths: Paths | null },
  { values: question }: RuinForm,
) {
  const { win, ruin, exact } = report;
  const hasGoal = !!question.goal.trim();
  const span = (interval: Interval | null, show: (end: number) => string) =>
    interval?.map((end) => show(end)).join(" to ");
  const rows = [
    // The median is given where nothing can ruin.
    !exact?.median_wealth && [
      "Ruin",
      percent(ruin),
      span(report.ruin_interval, percent),
      exact && percent(exact.ruin),
    ],
    hasGoal && [
      "Goal",
      percent(win),
      span(report.win_interval, percent),
      exact && percent(exact.win),
    ],
    [
      "Mean gain",
      signed(report.mean_gain),
      span(report.mean_gain_interval, signed),
      exact && signed(exact.mean_gain),
    ],
  ].filter((row) => !!row);
  return (
    <>
      {report.paths && <Spread paths={report.paths} question={question} />}
      <Table
        caption="The simulation, with its intervals"
        rows={rows}
        columns={[
          { heading: "What", kind: "words", cell: (row) => row[0] },
          { heading: "Simulated", cell: (row) => row[1] },
          { heading: "95% interval", cell: (row) => row[2] },
          !!exact && { heading: "Computed", cell: (row) => row[3] },
        ]}
      />
    </>
  );
}

function Spread({ paths, question }: { paths: Paths; question: Question }) {
  const { bets, percentiles, means, samples } = paths;
  const along = (wealths: number[]) => wealths.map((y, moment) => ({ x: bets[moment], y }));
  const band = (name: string, low: number, high: number): Layer => ({
    kind: "band",
    name,
    points: percentiles.map((at, moment) => ({ x: bets[moment], y: at[low], top: at[high] })),
  });
  // One jackpot among the samples would flatten the bands.
  const fitted = [...percentiles.flat(), ...means];
  const range: Interval = [Math.min(...fitted), Math.max(...fitted)];
  return (
    <Chart
      title={`${samples.length} games, and the spread of ${counted(paths.games, "game")}`}
      x={{ label: "Bets", whole: true }}
      y={{
        label: question.start.trim() ? "Bankroll" : "Gain",
        log: question.strategy === "fraction" && range[0] > 0,
        range,
      }}
      layers={[
        band("9 games in 10", 0, 4),
        band("Half of the games", 1, 3),
        ...samples.map(
          (sample): Layer => ({ kind: "trace", points: along(sample), colour: nth(7) }),
        ),
        { kind: "line", name: "Median", points: along(percentiles.map((at) => at[2])) },
        { kind: "line", name: "Mean", points: along(means), colour: INK },
      ]}
    />
  );
}
