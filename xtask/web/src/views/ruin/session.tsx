import type { Bar, Session } from "#reports/ruin";
import { Chart } from "../../chart/chart";
import { type Axis, type Layer, nth } from "../../chart/spec";
import { number, signed } from "../../format";
import { Figures } from "../../ui/figures";
import { chanceFigure } from "./figures";

/** Bars whose spans differ by more than this factor are drawn equally wide. */
const MAX_SPAN_RATIO = 4;

/** When wealth compounds, the bars of losses are so narrow that their chance would not show. */
function axisOf(bars: Bar[]): Axis {
  const spans = bars.map(({ low, high }) => high - low);
  if (Math.max(...spans) <= MAX_SPAN_RATIO * Math.min(...spans)) return { label: "Gain" };
  const edges = [...new Set(bars.flatMap(({ low, high }) => [low, high]))];
  return { label: "Gain, on an uneven scale", edges: edges.sort((one, other) => one - other) };
}

export function sessionAnswer(report: Session) {
  const { ahead, even, behind, win, ruin, mean_gain, sd_gain, at_least } = report;
  const bars = (isAhead: boolean): Layer["points"] =>
    report.histogram
      .filter((bar) => bar.ahead === isAhead)
      .map(({ low, high, chance }) => ({ x: (low + high) / 2, y: chance, span: [low, high] }));
  return (
    <>
      <Figures
        figures={[
          chanceFigure("Ahead", ahead, report),
          even.decimal !== 0 && chanceFigure("Exactly even", even, report),
          chanceFigure("Behind", behind, report),
          ["Expected gain", signed(mean_gain), `deviation ${number(sd_gain, 4)}`],
          ruin.decimal !== 0 && chanceFigure("Ruined", ruin, report),
          win.decimal !== 0 && chanceFigure("Reached the goal", win, report),
          at_least && chanceFigure("The gain you hope for", at_least, report),
        ]}
        leads
      />
      <Chart
        title="How the session ends"
        x={axisOf(report.histogram)}
        y={{ label: "Chance", percent: true }}
        layers={[
          { kind: "bars", name: "Behind or even", points: bars(false), colour: nth(1) },
          { kind: "bars", name: "Ahead", points: bars(true) },
        ]}
      />
      <p class="quiet">From bad luck to good, the gain at each percentile:</p>
      <Figures
        figures={report.percentiles.map((at) => [`${number(at.percent)}%`, signed(at.gain)])}
      />
    </>
  );
}
