// A line for each side over the course of the battle. A click seeks to that point.
import "uplot/dist/uPlot.min.css";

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
}

export interface Plot {
  /** The action at which each value holds. */
  actions: number[];
  curves: Curve[];
  /** The action that begins each turn. */
  turns: { turn: number; action: number }[];
}

interface Props {
  name: string;
  plot: Plot;
  at: number;
  onSeek: (action: number) => void;
}

const HEIGHT = 132;
const COLOURS = 4;
const DASHES = [[], [7, 3], [2, 3], [9, 3, 2, 3]];
const ROOM_FOR_A_TURN = 34;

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
  const marked = (chart: uPlot): Plot["turns"] => {
    const every = Math.ceil((plot.turns.length * ROOM_FOR_A_TURN) / chart.width);
    return plot.turns.filter((_, index) => index % every === 0);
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
        splits: (chart) => marked(chart).map((start) => start.action),
        values: (chart) => marked(chart).map((start) => `T${start.turn}`),
      },
      { ...axis, size: 38, space: 24 },
    ],
    series: [
      {},
      ...plot.curves.map((curve) => ({
        stroke: colour(`--side-${curve.side % COLOURS}`),
        dash: DASHES[curve.side % COLOURS]?.map((length) => length * devicePixelRatio),
        width: 2,
        points: { show: false },
        paths: uPlot.paths.stepped?.({ align: 1 }),
      })),
    ],
  };
}

/** The value that holds at an action. */
function valueAt(plot: Plot, curve: Curve, at: number): number | undefined {
  const next = plot.actions.findIndex((action) => action > at);
  return next === 0 ? undefined : curve.values.at(next < 0 ? -1 : next - 1);
}

export function Chart({ name, plot, at, onSeek }: Props): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const marker = useRef(document.createElement("div"));
  const seek = useRef(onSeek);
  seek.current = onSeek;
  const colours = useWatched(theme);

  useEffect(() => {
    const element = holder.current;
    if (!element) return undefined;
    const data: uPlot.AlignedData = [plot.actions, ...plot.curves.map((curve) => curve.values)];
    const chart = new uPlot(options(plot, element), data, element);
    marker.current.className = "chart-marker";
    chart.over.append(marker.current);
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
    const first = plot.actions[0] ?? 0;
    const span = Math.max(1, (plot.actions.at(-1) ?? 0) - first);
    marker.current.style.left = `${100 * Math.min(1, Math.max(0, (at - first) / span))}%`;
  }, [plot, at]);

  return (
    <figure class="chart">
      <figcaption>
        <h2 class="chart-name">{name}</h2>
        {plot.curves.map((curve) => (
          <span key={curve.label} class={`chart-key side-${curve.side % COLOURS}`}>
            <svg width="22" height="4" aria-hidden>
              <path d="M0 2H22" stroke-dasharray={DASHES[curve.side % COLOURS]?.join(" ")} />
            </svg>
            {curve.label}{" "}
            <b>{valueAt(plot, curve, at)?.toLocaleString("en", { maximumFractionDigits: 1 })}</b>
          </span>
        ))}
      </figcaption>
      <div ref={holder} class="chart-plot" role="img" aria-label={`${name}, action by action`} />
    </figure>
  );
}
