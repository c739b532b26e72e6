import type { Luck } from "#reports/ruin";
import { percent, signed, whole } from "../../format";
import { Figures } from "../../ui/figures";

export function luckAnswer({ luck, mean, interval, bets, bets_needed }: Luck) {
  return (
    <Figures
      figures={[
        ["By luck alone", percent(luck), "for a break-even player"],
        ["Mean gain a bet", signed(mean, 4), `over ${whole(bets)}`],
        ["95% interval", interval.map((end) => signed(end, 3)).join(" to ")],
        bets_needed !== null && ["Bets needed to tell", whole(bets_needed)],
      ]}
      leads
    />
  );
}
