import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../ui/icon";
import { save } from "../ui/save";
import { toCsvFile } from "./data";
import { draw } from "./draw";
import { toSvgFile } from "./export";
import { ACCENT, type ChartSpec } from "./spec";

/** A chart as wide as its place, with its legend and its downloads. `children` are its controls. */
export function Chart({ children, ...spec }: ChartSpec & { children?: ComponentChildren }) {
  const place = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry.contentRect.width));
    if (place.current) observer.observe(place.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const room = width || place.current?.clientWidth;
    if (room) place.current?.replaceChildren(draw(spec, Math.floor(room)));
  }, [spec.layers, width]);

  const words = spec.title.toLowerCase().match(/[a-z0-9]+/g) ?? ["chart"];
  const download = (label: string, ending: string, make: (place: Element) => Blob) => (
    <button
      type="button"
      class="plain"
      aria-label={`${label} of ${spec.title}`}
      onClick={({ currentTarget, detail }) =>
        detail < 2 && save(`${words.slice(0, 8).join("-")}.${ending}`, make(currentTarget))
      }
    >
      <Icon name="download" />
      {label}
    </button>
  );
  const legend = spec.layers.filter((layer) => layer.name);
  return (
    <figure class="chart">
      <figcaption>
        <span>{spec.title}</span>
        {children}
        {download("SVG", "svg", (place) => toSvgFile(spec, place))}
        {download("Data", "csv", () => toCsvFile(spec))}
      </figcaption>
      <div ref={place} />
      {legend.length > 0 && (
        <ul class="legend">
          {legend.map(({ name, kind, colour = ACCENT }) => (
            <li key={name} class={kind} style={{ "--colour": colour }}>
              {name}
            </li>
          ))}
        </ul>
      )}
    </figure>
  );
}
