import type { VersusReport } from "#reports/dice";
import { fraction, percent, shortened } from "../../format";
import { Figures } from "../../ui/figures";
import { Ranking } from "./chances";
import type { DiceForm } from "./fields";

export function Versus({ contest, form }: { contest: VersusReport; form: DiceForm }) {
  const { win, draw, loss } = contest;
  const [first, second] = [form.values.first, form.values.second].map((one) => shortened(one, 30));
  return (
    <>
      <Figures
        leads
        figures={[
          ["Win", percent(win), fraction(win)],
          ["Draw", percent(draw), fraction(draw)],
          ["Loss", percent(loss), fraction(loss)],
        ]}
      />
      <Ranking
        title="Which is higher"
        chances={[
          [first, win.decimal ?? 0],
          ["Neither", draw.decimal ?? 0],
          [second, loss.decimal ?? 0],
        ]}
      />
    </>
  );
}
