import type { Kelly } from "#reports/ruin";
import { fraction, number, share } from "../../format";
import { Figures } from "../../ui/figures";
import type { RuinForm } from "./fields";
import { edgeFigure } from "./figures";

const SEASON = "500";

export function kellyAnswer(report: Kelly, { values, files, fill }: RuinForm) {
  const play = (fraction: string) =>
    fill(
      { ...values, strategy: "fraction", fraction, start: values.start || "1000", within: SEASON },
      { choices: { ask: "simulate" }, files },
    );
  // A file's amounts and a win rate hold no stake, of which the fraction could be a share.
  const isShare = report.edge_staked !== null;
  return (
    <>
      <Figures
        figures={[
          isShare && [
            "Kelly fraction",
            share(report.fraction.decimal ?? Infinity),
            fraction(report.fraction),
          ],
          edgeFigure(report),
          ["Growth rate", number(report.growth, 4), "in log wealth, for each bet"],
        ]}
        leads={isShare}
      />
      {report.fraction.decimal !== 0 && values.kind !== "rate" && (
        <div class="buttons">
          <button type="button" onClick={() => play("kelly")}>
            Play {SEASON} bets at Kelly
          </button>
          <button type="button" onClick={() => play("kelly/2")}>
            At half Kelly
          </button>
        </div>
      )}
    </>
  );
}
