import type { Landing, Method } from "#reports/pi";
import { Chart } from "../../chart/chart";
import { INK, type Layer, nth } from "../../chart/spec";

const ARC_POINTS = 96;

/** Random darts land on the whole circle, and the others on one quarter of it. */
export function Board({
  title,
  method,
  darts,
}: {
  title: string;
  method: Method;
  darts: Landing[];
}) {
  const [low, turn] = method === "random" ? [-1, 2 * Math.PI] : [0, Math.PI / 2];
  const arc = Array.from({ length: ARC_POINTS + 1 }, (_, step) => {
    const angle = (turn * step) / ARC_POINTS;
    return { x: Math.cos(angle), y: Math.sin(angle) };
  });
  const layers: Layer[] = [
    { kind: "dots", name: "Hit", points: darts.filter((dart) => dart.hit) },
    { kind: "dots", name: "Miss", points: darts.filter((dart) => !dart.hit), colour: nth(1) },
    { kind: "trace", points: arc, colour: INK },
  ];
  const range: [number, number] = [low, 1];
  return (
    <Chart
      title={title}
      x={{ label: "x", range }}
      y={{ label: "y", range }}
      layers={layers}
      isBoard
    />
  );
}
