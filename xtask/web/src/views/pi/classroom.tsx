// Two questions for a lesson: how far the pupils' estimates will spread, and what real throws say.

import type { Judgement, Spread as Repeats } from "#reports/pi";
import { Chart } from "../../chart/chart";
import type { Point } from "../../chart/spec";
import { number, signed, whole } from "../../format";
import { useAnswer } from "../../run/use-answer";
import { AnswerCard } from "../../ui/answer";
import { Figures } from "../../ui/figures";

export function Spread({ run }: { run: string[] }) {
  return (
    <AnswerCard answer={useAnswer<Repeats>(["pi-darts", "throw", ...run])}>
      {(report) => {
        const half = report.bin_width / 2;
        const points = report.histogram.map(
          ({ estimate: x, runs }): Point => ({ x, y: runs, span: [x - half, x + half] }),
        );
        return (
          <>
            <Figures
              figures={[
                ["Held π", whole(report.covered), `of ${whole(report.repeats)}`],
                ["Mean", number(report.mean)],
                ["Deviation", number(report.standard_deviation, 3)],
                ["Range", `${number(report.lowest, 4)} to ${number(report.highest, 4)}`],
              ]}
            />
            <Chart
              title="How the estimates spread"
              x={{ label: "Estimate" }}
              y={{ label: "Throwers", whole: true }}
              layers={[{ kind: "bars", points }]}
              rules={[{ x: Math.PI, name: "π" }]}
            />
          </>
        );
      }}
    </AnswerCard>
  );
}

export function Judged({ run }: { run: string[] }) {
  return (
    <AnswerCard answer={useAnswer<Judgement>(["pi-darts", "estimate", ...run])}>
      {({ estimate, interval, error, expected_hits }) => (
        <Figures
          figures={[
            ["Estimate", number(estimate, 7)],
            ["95% interval", interval.map((end) => number(end, 4)).join(" to ")],
            ["True error", signed(error, 2)],
            ["Hits to expect", number(expected_hits, 4)],
          ]}
          leads
        />
      )}
    </AnswerCard>
  );
}
