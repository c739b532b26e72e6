import * as Plot from "@observablehq/plot";
import { number, percent } from "../format";
import { ACCENT, type Axis, type ChartSpec, INK, type Layer, type Point } from "./spec";

/** More points than a line has pixels would only slow the page. */
const MAX_POINTS = 1200;
const MAX_DOTTED_POINTS = 40;
const MAX_SEPARATE_BARS = 150;
const MIN_OUTLINED_PIXELS = 6;
const RANK_HEIGHT = 40;
const CURVES = { until: "step-before", from: "step-after" } as const;

export function draw(spec: ChartSpec, width: number): SVGSVGElement {
  const options = (spec.isBoard ? board : spec.x.names ? ranking : graph)(spec, width);
  const svg = Plot.plot({ width, style: "font-size: 12px", ...options }) as SVGSVGElement;
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", spec.title);
  // The library labels its groups, which have no role that would allow a label.
  for (const group of svg.querySelectorAll("[aria-label]")) group.removeAttribute("aria-label");
  return svg;
}

function board({ x, y, layers }: ChartSpec, width: number): Plot.PlotOptions {
  const marks = layers.flatMap((layer) => marksOf(layer, layers, width));
  return {
    height: width,
    margin: 4,
    x: { axis: null, domain: x.range },
    y: { axis: null, domain: y.range },
    marks: [Plot.frame({ strokeOpacity: 0.3 }), ...marks],
  };
}

function ranking({ x: { names = [] }, layers: [{ points }] }: ChartSpec): Plot.PlotOptions {
  const text = { y: "x", textAnchor: "start", fill: INK, fontSize: 13 } as const;
  const bar = { x1: 0, x2: "y", y1: ({ x }: Point) => x + 0.06, y2: ({ x }: Point) => x + 0.36 };
  return {
    height: RANK_HEIGHT * points.length,
    margin: 0,
    marginRight: 76,
    x: { axis: null, domain: [0, Math.max(...points.map(({ y }) => y)) || 1] },
    y: { axis: null, domain: [points.length - 0.5, -0.5] },
    marks: [
      Plot.rect(points, { ...bar, fill: ACCENT, r: 3 }),
      Plot.text(points, { ...text, x: 0, dy: -8, text: ({ x }) => names[x] }),
      Plot.text(points, { ...text, x: "y", dx: 6, dy: 8, text: ({ y }) => percent(y) }),
    ],
  };
}

function graph(spec: ChartSpec, width: number): Plot.PlotOptions {
  const { x, y, rules = [] } = spec;
  const layers = spec.layers.map(thinned);
  const marks = layers.flatMap((layer) => marksOf(layer, layers, width));
  const tickCount = width / 90;
  const [marginLeft, marginRight] = [54, 20];
  const uneven = x.edges && evenlyApart(x.edges, [marginLeft, width - marginRight], tickCount);
  return {
    height: Math.min(340, Math.max(230, width * 0.5)),
    marginLeft,
    marginRight,
    marginTop: 28,
    marginBottom: 42,
    x: { ...scale(x, tickCount), ...uneven, labelAnchor: "center" },
    y: { ...scale(y, 5), grid: true, nice: !y.range },
    marks: [
      y.percent && !y.log ? Plot.ruleY([0], { strokeOpacity: 0.4 }) : null,
      y.range ? Plot.marks(...marks.map(clipped)) : marks,
      ...rules.map(rule),
      readout(spec, layers),
    ],
  };
}

/** Keeps a mark inside a range that the view chose. */
const clipped = (mark: Plot.Markish) =>
  Object.assign(mark as object, { clip: "frame" }) as Plot.Markish;

function scale(axis: Axis, tickCount: number): Plot.ScaleOptions {
  const shared = { label: axis.label, labelArrow: false, tickSize: 0, tickPadding: 8 };
  // Within two powers of ten, they alone would label too little.
  const rounded = axis.range && axis.range[1] / axis.range[0] < 100 ? /^[125]e/ : /^1e/;
  const tick = (value: number) => {
    if (axis.whole && !Number.isInteger(value)) return "";
    if (axis.log && !rounded.test(value.toExponential())) return "";
    if (axis.percent) return percent(value);
    const isLarge = Math.abs(value) >= 1e5 && Math.abs(value) < 1e15;
    if (!isLarge) return number(value, 7);
    return value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 7 });
  };
  const type = axis.log ? "log" : "linear";
  return { ...shared, type, domain: axis.range, ticks: tickCount, tickFormat: tick };
}

/** A scale that is linear between neighbouring edges. Its ticks are counted from 0, if it is there. */
function evenlyApart(edges: number[], [left, right]: number[], ticks: number): Plot.ScaleOptions {
  const stride = Math.ceil(edges.length / ticks);
  const origin = edges.findIndex((edge) => edge >= 0);
  return {
    domain: edges,
    range: edges.map((_, index) => left + ((right - left) * index) / (edges.length - 1)),
    ticks: edges.filter((_, index) => (index - origin) % stride === 0),
    tickFormat: (value: number) => number(value, 2),
  };
}

function marksOf(layer: Layer, layers: Layer[], width: number): Plot.Markish[] {
  const { kind, points, steps, colour = ACCENT } = layer;
  const at = { x: "x", y: "y" };
  switch (kind) {
    case "bars":
      return [bars(layer, layers, width)];
    case "line": {
      const curve = steps ? CURVES[steps] : "linear";
      return [
        Plot.line(points, { ...at, curve, stroke: colour, strokeWidth: 2.25 }),
        Plot.dot(points.length > MAX_DOTTED_POINTS ? [] : points, { ...at, fill: colour, r: 3 }),
      ];
    }
    case "trace":
      return [Plot.line(points, { ...at, stroke: colour, strokeWidth: 1, strokeOpacity: 0.55 })];
    case "band":
      return [Plot.areaY(points, { x: "x", y1: "y", y2: "top", fill: colour, fillOpacity: 0.17 })];
    case "dots":
      return [Plot.dot(points, { ...at, fill: colour, r: Math.max(1.5, width / 190) })];
    case "cells": {
      const edge = (axis: "x" | "y", side: number) => (point: Point) => point[axis] + side;
      const square = {
        x1: edge("x", -0.5),
        x2: edge("x", 0.5),
        y1: edge("y", -0.5),
        y2: edge("y", 0.5),
      };
      return [Plot.rect(points, { ...square, fill: colour, inset: 0.5 })];
    }
    case "mark":
      return [Plot.dot(points, { ...at, fill: colour, stroke: "var(--card)", r: 6.5 })];
  }
}

function bars(layer: Layer, layers: Layer[], width: number): Plot.Markish {
  const { points, colour = ACCENT } = layer;
  const group = layers.filter(({ kind }) => kind === "bars");
  const all = group.flatMap(({ points }) => points);
  const places = [...new Set(all.map(({ x }) => x))].sort((one, other) => one - other);
  const room = smallestGap(places) * (places.length > MAX_SEPARATE_BARS ? 1 : 0.84);
  const side = (x: number, index: number) => x + room * (index / group.length - 0.5);
  const x1 = ({ x, span }: Point) => span?.[0] ?? side(x, group.indexOf(layer));
  const x2 = ({ x, span }: Point) => span?.[1] ?? side(x, group.indexOf(layer) + 1);

  // A pale outline parts wide bars that touch. It would hide a thin bar, which gets its own colour.
  const extent = Math.max(...all.map(x2)) - Math.min(...all.map(x1));
  const least = all.reduce((least, point) => Math.min(least, x2(point) - x1(point)), Infinity);
  const areParted = points[0]?.span && (least / extent) * width > MIN_OUTLINED_PIXELS;
  const stroke = ({ y }: Point) => (y === 0 ? "none" : areParted ? "var(--card)" : colour);
  const paint = { fill: colour, stroke: { value: stroke, scale: null }, strokeWidth: 0.75 };
  return Plot.rectY(points, { x1, x2, y1: 0, y2: "y", ...paint });
}

function rule({ x, y, name }: NonNullable<ChartSpec["rules"]>[number]): Plot.Markish {
  const dashed = { stroke: INK, strokeOpacity: 0.6, strokeDasharray: "4 4" };
  const label = { text: () => name, fill: INK, stroke: "var(--card)" };
  return y === undefined
    ? [Plot.ruleX([x], dashed), Plot.textX([x], { ...label, frameAnchor: "top", dy: -14 })]
    : [Plot.ruleY([y], dashed), Plot.textY([y], { ...label, frameAnchor: "right", dy: -9 })];
}

/** The values of the point nearest to the pointer. */
function readout({ x, y }: ChartSpec, layers: Layer[]): Plot.Markish {
  const shown = (axis: Axis, value: number) => (axis.percent ? percent(value) : number(value, 6));
  const points = layers
    .filter(({ kind }) => kind !== "band" && kind !== "trace")
    .flatMap(({ points, name }) => points.map((point) => ({ ...point, name: name ?? y.label })));
  const isMap = layers[0]?.kind === "cells";
  const title = (point: Point & { name: string }) =>
    [
      `${x.label}: ${(point.span ?? [point.x]).map((end) => shown(x, end)).join(" to ")}`,
      `${isMap ? y.label : point.name}: ${shown(y, point.y)}`,
      ...(isMap ? [point.name] : []),
    ].join("\n");
  const paint = { fill: "var(--card)", stroke: "var(--rule-strong)" };
  return Plot.tip(
    points,
    (isMap ? Plot.pointer : Plot.pointerX)({ x: "x", y: "y", title, ...paint }),
  );
}

function smallestGap(places: number[]) {
  const gaps = places.slice(1).map((place, index) => place - places[index]);
  return gaps.length ? Math.min(...gaps) : 1;
}

/** The lowest and the highest point of each stretch, so that no peak or trough is lost. */
function thinned(layer: Layer): Layer {
  if (layer.points.length <= MAX_POINTS || layer.kind === "cells") return layer;
  const stride = Math.ceil((2 * layer.points.length) / MAX_POINTS);
  const kept = new Set([0, layer.points.length - 1]);
  for (let start = 0; start < layer.points.length; start += stride) {
    const heights = layer.points.slice(start, start + stride).map(({ y }) => y);
    for (const pick of [Math.min, Math.max]) {
      const extreme = heights.reduce((one, other) => pick(one, other));
      kept.add(start + heights.findIndex((y) => Object.is(y, extreme)));
    }
  }
  return { ...layer, points: layer.points.filter((_, index) => kept.has(index)) };
}
