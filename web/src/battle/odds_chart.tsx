// The chances of one number, such as a unit's losses, as bars, with the mean and "at least".
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Odds } from "../api/types";
import { classes } from "../ui/classes";
import { capital, percent } from "../ui/words";
import "./odds_chart.css";

type Chart = Odds["charts"][number];

/** Bars are left off each end until they add up to this. */
const LEAST_SHOWN = 0.002;
/** As many as fit across a phone. */
const MAX_LABELS = 11;

export function onAverage({ mean }: Chart): string {
  return `${mean.toFixed(1)} on average`;
}

function barsShown({ bars }: Chart): Chart["bars"] {
  if (bars.length <= MAX_LABELS) return bars;
  return bars.filter(
    ({ p, at_least, happened }) =>
      happened || (at_least >= LEAST_SHOWN && at_least - p <= 1 - LEAST_SHOWN),
  );
}

export function OddsChart({ chart }: { chart: Chart }): JSX.Element {
  const [tapped, tap] = useState<number>();
  const bars = barsShown(chart);
  const tallest = Math.max(...bars.map(({ p }) => p));
  const labelEvery = Math.ceil(bars.length / MAX_LABELS);
  const chosen =
    bars.find(({ value }) => value === tapped) ??
    bars.find(({ happened }) => happened) ??
    bars.find(({ value }) => value >= chart.mean);
  return (
    <figure class="odds-chart">
      <figcaption>
        {capital(chart.title)}: <b>{onAverage(chart)}</b>
      </figcaption>
      <div class="odds-bars" data-repeats>
        <span class="odds-bar odds-key" aria-hidden>
          <span>At least</span>
        </span>
        {bars.map(({ value, p, at_least }, index) => (
          <button
            key={value}
            type="button"
            class={classes(
              "odds-bar",
              chosen && value >= chosen.value && "counted",
              index % labelEvery !== 0 && "unlabelled",
            )}
            style={{ "--share": p / tallest }}
            title={`Exactly ${value}: ${percent(p)}`}
            aria-label={`${value} ${percent(at_least)} for at least that, ${percent(p)} for exactly`}
            aria-pressed={value === chosen?.value}
            onClick={() => tap(value)}
          >
            <i />
            <b>{value}</b> <span>{percent(at_least)}</span>
          </button>
        ))}
      </div>
      {chosen && (
        <p class="small" role="status">
          At least {chosen.value}: <b>{percent(chosen.at_least)}</b> · exactly {chosen.value}:{" "}
          <b>{percent(chosen.p)}</b>
          {chosen.happened && " · what happened"}
        </p>
      )}
    </figure>
  );
}
