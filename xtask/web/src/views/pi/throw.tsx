// One run, played back: the darts land while the estimate and its interval settle.

import { useEffect, useState } from "preact/hooks";
import type { History, Landing } from "#reports/pi";
import { Chart } from "../../chart/chart";
import { counted, number, signed, whole } from "../../format";
import { useAnswer } from "../../run/use-answer";
import { AnswerCard } from "../../ui/answer";
import { Figures } from "../../ui/figures";
import { Board } from "./board";

/** The estimate after some darts. Inside one pattern of darts it has no interval. */
type Estimate = Pick<Landing, "darts" | "hits" | "estimate" | "interval">;

const LISTED_DARTS = "2048";
const FRAMES = 100;
const FRAME_MS = 50;

export function Throw({ run }: { run: string[] }) {
  const args = ["pi-darts", "throw", ...run, "--list", LISTED_DARTS];
  return (
    <AnswerCard answer={useAnswer<History>(args)}>
      {(report) => <Playback key={args.join()} run={report} />}
    </AnswerCard>
  );
}

function Playback({ run }: { run: History }) {
  const { frame, isPlaying, play, show } = useFrames();
  // Frames are evenly spaced along the chart's logarithmic axis.
  const thrown = Math.round(run.darts ** (frame / FRAMES));
  const early = run.first_darts.filter(({ darts }) => darts < run.convergence[0].darts);
  const history = [...early, ...run.convergence].filter(({ interval }) => interval);
  const soFar = history.filter(({ darts }) => darts <= thrown);
  const landed = run.first_darts.slice(0, thrown);
  const now = soFar.at(-1) ?? landed.at(-1) ?? run;
  return (
    <>
      <div class="side-by-side">
        <Board
          title={`The first ${counted(landed.length, "dart")}`}
          method={run.method}
          darts={landed}
        />
        <div class="stack">
          <Settling history={soFar} first={history[0].darts} last={run.darts} />
          <Figures
            figures={[
              ["Hits", whole(now.hits), `of ${counted(now.darts, "dart")}`],
              ["Estimate", number(now.estimate, 6), span(now)],
              now.darts === run.darts && ["True error", signed(run.error, 2)],
            ]}
          />
        </div>
      </div>
      <div class="buttons">
        <button type="button" onClick={isPlaying ? () => show(frame) : play}>
          {isPlaying ? "Pause" : "Play"}
        </button>
        <input
          type="range"
          aria-label="Darts thrown"
          aria-valuetext={whole(thrown)}
          style="flex: 1"
          max={FRAMES}
          value={frame}
          onInput={(event) => show(event.currentTarget.valueAsNumber)}
        />
      </div>
    </>
  );
}

const span = ({ interval }: Estimate) => interval?.map((end) => number(end, 6)).join(" to ");

function Settling({ history, first, last }: { history: Estimate[]; first: number; last: number }) {
  const band = history.flatMap(({ darts, interval }) =>
    interval ? [{ x: darts, y: interval[0], top: interval[1] }] : [],
  );
  const line = history.map(({ darts, estimate }) => ({ x: darts, y: estimate }));
  return (
    <Chart
      title="The estimate settles"
      x={{ label: "Darts", log: true, range: [first, last] }}
      y={{ label: "Estimate", range: [2.6, 3.7] }}
      layers={[
        { kind: "band", name: "95% interval", points: band },
        { kind: "line", name: "Estimate", points: line },
      ]}
      rules={[{ y: Math.PI, name: "π" }]}
    />
  );
}

/** A frame that counts up by itself, unless the user has asked for less motion. */
function useFrames() {
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const [{ frame, isPaused }, setState] = useState({
    frame: isStill ? FRAMES : 0,
    isPaused: false,
  });
  const isPlaying = !isPaused && frame < FRAMES;
  useEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(() => setState({ frame: frame + 1, isPaused }), FRAME_MS);
    return () => clearTimeout(timer);
  }, [frame, isPlaying]);
  return {
    frame,
    isPlaying,
    play: () => setState({ frame: frame % FRAMES, isPaused: false }),
    show: (frame: number) => setState({ frame, isPaused: true }),
  };
}
