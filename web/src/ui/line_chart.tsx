// A line for each side over the course of the battle. A click picks that point.
import "./language";
import "uplot/dist/uPlot.min.css";
import "./line_chart.css";

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";

import { useWatched } from "../api/watched";
import { theme } from "../app/theme";

export interface Curve {
  label: string;
  /** Which of the sides' colours it takes. */
  side: number;
  values: number[];
  /** By default each side has its own, so that colour is not needed. */
  dash?: number[];
}

export interface Plot {
  /** Where along the battle each value holds: a place in play order, or a turn. */
  xs: number[];
  curves: Curve[];
  /** Where each turn is marked. */
  ticks: { turn: number; x: number }[];
  /** Joins the values with straight lines. Otherwise each holds until the next. */
  sloped?: boolean;
  /** Ranges of x to shade. */
  bands?: { from: number; to: number }[];
}

interface Props {
  name: string;
  plot: Plot;
  /** The point that is marked, and whose values the key gives. */
  at: number;
  onSeek: (x: number) => void;
}

const HEIGHT = 132;
const COLOURS = 4;
const DASHES = [[], [7, 3], [2, 3], [9, 3, 2, 3]];
const ROOM_FOR_A_TURN = 34;

function dashOf(curve: Curve): number[] {
  return curve.dash ?? DASHES[curve.side % COLOURS] ?? [];
}

/** How far across the plot a point is, from 0 to 100. */
function percentAcross({ xs }: Plot, x: number): number {
  const first = xs[0] ?? 0;
  const span = Math.max(1, (xs.at(-1) ?? 0) - first);
  return 100 * Math.min(1, Math.max(0, (x - first) / span));
}

function bandElement(plot: Plot, from: number, to: number): HTMLElement {
  const band = document.createElement("div");
  band.className = "chart-band";
  band.style.left = `${percentAcross(plot, from)}%`;
  band.style.right = `${100 - percentAcross(plot, to)}%`;
  return band;
}

function options(plot: Plot, element: HTMLElement): uPlot.Options {
  const style = getComputedStyle(element);
  const colour = (name: string): string => style.getPropertyValue(name);
  const axis: uPlot.Axis = {
    stroke: colour("--ink-soft"),
    font: `12px ${style.fontFamily}`,
    grid: { stroke: colour("--line"), width: 1 },
    ticks: { show: false },
    gap: 4,
  };
  const marked = (chart: uPlot): Plot["ticks"] => {
    const every = Math.ceil((plot.ticks.length * ROOM_FOR_A_TURN) / chart.width);
    return plot.ticks.filter((_, index) => index % every === 0);
  };
  return {
    width: element.clientWidth,
    height: HEIGHT,
    padding: [8, 10, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
    scales: { x: { time: false } },
    axes: [
      {
        ...axis,
        size: 22,
        splits: (chart) => marked(chart).map((start) => start.x),
        values: (chart) => marked(chart).map((start) => `T${start.turn}`),
      },
      { ...axis, size: 38, space: 24 },
    ],
    series: [
      {},
      ...plot.curves.map((curve) => ({
        stroke: colour(`--side-${curve.side % COLOURS}`),
        dash: dashOf(curve).map((length) => length * devicePixelRatio),
        width: 2,
        points: { show: false },
        paths: plot.sloped ? uPlot.paths.linear?.() : uPlot.paths.stepped?.({ align: 1 }),
      })),
    ],
  };
}

/** The value that holds at a point. */
function valueAt(plot: Plot, curve: Curve, at: number): number | undefined {
  const next = plot.xs.findIndex((x) => x > at);
  return next === 0 ? undefined : curve.values.at(next < 0 ? -1 : next - 1);
}

export function LineChart({ name, plot, at, onSeek }: Props): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const marker = useRef(document.createElement("div"));
  const seek = useRef(onSeek);
  seek.current = onSeek;
  const colours = useWatched(theme);

  useEffect(() => {
    const element = holder.current;
    if (!element) return undefined;
    const data: uPlot.AlignedData = [plot.xs, ...plot.curves.map((curve) => curve.values)];
    const chart = new uPlot(options(plot, element), data, element);
    marker.current.className = "chart-marker";
    chart.over.append(marker.current);
    chart.under.append(...(plot.bands ?? []).map(({ from, to }) => bandElement(plot, from, to)));
    chart.over.addEventListener("click", (event) => {
      const left = event.clientX - chart.over.getBoundingClientRect().left;
      seek.current(Math.round(chart.posToVal(left, "x")));
    });
    const resized = new ResizeObserver(() =>
      chart.setSize({ width: element.clientWidth, height: HEIGHT }),
    );
    resized.observe(element);
    return () => {
      resized.disconnect();
      chart.destroy();
    };
  }, [plot, colours]);

  // The marker is moved by itself, so that a step does not draw the curves again.
  useLayoutEffect(() => {
    marker.current.style.left = `${percentAcross(plot, at)}%`;
  }, [plot, at]);

  return (
    <figure class="chart">
      <figcaption>
        <h2 class="chart-name">{name}</h2>
        {plot.curves.map((curve) => (
          <span key={curve.label} class={`chart-key side-${curve.side % COLOURS}`}>
            <svg width="22" height="4" aria-hidden>
              <path d="M0 2H22" stroke-dasharray={dashOf(curve).join(" ")} />
            </svg>
            {curve.label}{" "}
            <b>{valueAt(plot, curve, at)?.toLocaleString("en", { maximumFractionDigits: 1 })}</b>
          </span>
        ))}
      </figcaption>
      <div ref={holder} class="chart-plot" role="img" aria-label={`${name}, over the battle`} />
    </figure>
  );
}
