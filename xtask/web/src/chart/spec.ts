// What a view says about a chart. Only `draw.ts` knows the chart library.

export interface Point {
  x: number;
  y: number;
  /** The top of a band, whose bottom is `y`. */
  top?: number;
  /** The two sides of a histogram's bar. */
  span?: [number, number];
}

export interface Axis {
  label: string;
  /** The values are chances. */
  percent?: boolean;
  log?: boolean;
  /** Ticks fall on whole numbers. */
  whole?: boolean;
  range?: [number, number];
  /** For x: these rising values lie evenly apart, so that bars of any span are equally wide. */
  edges?: number[];
  /** For x: a name for each of 0, 1, 2… The bars then lie on their sides, under their names. */
  names?: string[];
}

export interface Layer {
  /**
   * A `line` claims the values between its points, and breaks at a `y` of NaN. A `trace` is a faint
   * line with no readout, and a `mark` one dot that stands out. Layers of `bars` with no `span`
   * stand side by side. `cells` fill the unit square around each point, as on a map.
   */
  kind: "bars" | "line" | "trace" | "band" | "dots" | "mark" | "cells";
  /**
   * Draws a line as steps. Each point's value holds `until` it, as a chance of at least x does, or
   * `from` it on, as a chance of at most x does.
   */
  steps?: "until" | "from";
  points: Point[];
  /** A layer with a name is in the legend. */
  name?: string;
  /** From `nth`. The default is the colour of the tool. */
  colour?: string;
}

export interface ChartSpec {
  title: string;
  x: Axis;
  y: Axis;
  layers: Layer[];
  /** Dashed lines across the chart, each at one value of x or of y. */
  rules?: { x?: number; y?: number; name: string }[];
  /** As high as it is wide, with no axes. */
  isBoard?: boolean;
}

/** The number of series that can be told apart by colour. */
export const MAX_SERIES = 8;

export const ACCENT = "var(--accent)";
export const INK = "var(--ink)";
export const nth = (index: number) => `var(--series-${(index % MAX_SERIES) + 1})`;
