// The three ways to throw, side by side.

import type { Comparison, History, Method } from "#reports/pi";
import { Chart } from "../../chart/chart";
import { type Layer, nth } from "../../chart/spec";
import { capitalised, counted, number, signed } from "../../format";
import { useAnswer } from "../../run/use-answer";
import { AnswerCard, Notes } from "../../ui/answer";
import { Figures } from "../../ui/figures";
import { Board } from "./board";

export const METHODS: Record<Method, string> = {
  random: "Random: anywhere",
  stratified: "Stratified: one in each cell",
  sobol: "Sobol: evenly spread",
};

/** Both a square and a power of two, so that every method can show as many. */
const LISTED_DARTS = "1024";

const ALL = Object.keys(METHODS) as Method[];

export function Methods({ run }: { run: string[] }) {
  return (
    <AnswerCard answer={useAnswer<Comparison>(["pi-darts", "compare", ...run])}>
      {(comparison) => (
        <>
          <div class="side-by-side" style="--least: 170px">
            {ALL.map((method) => (
              <Sample key={method} run={run} method={method} />
            ))}
          </div>
          <Chart
            title={`The typical error, over ${counted(comparison.runs, "run")}`}
            x={{ label: "Darts", log: true }}
            y={{ label: "Root mean square error", log: true }}
            layers={ALL.map((method, index) => errors(comparison, method, nth(index)))}
          />
        </>
      )}
    </AnswerCard>
  );
}

function errors(comparison: Comparison, method: Method, colour: string): Layer {
  const points = comparison.errors
    .filter((error) => error.method === method)
    .map(({ darts, rms_error }) => ({ x: darts, y: rms_error }));
  return { kind: "line", name: capitalised(method), colour, points };
}

function Sample({ run, method }: { run: string[]; method: Method }) {
  const args = ["pi-darts", "throw", ...run, "--method", method, "--list", LISTED_DARTS];
  return (
    <AnswerCard answer={useAnswer<History>(args)} isPart placesWords>
      {({ first_darts, estimate, error, notes }) => (
        <div class="stack">
          <Board title={capitalised(method)} method={method} darts={first_darts} />
          <Figures figures={[["Estimate", number(estimate, 7), `off by ${signed(error, 2)}`]]} />
          <Notes notes={notes} />
        </div>
      )}
    </AnswerCard>
  );
}
