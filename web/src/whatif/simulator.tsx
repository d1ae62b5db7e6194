// Plays the rest of a line many times with fresh dice, and shows how it tends to end.
import { Dices } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { get, path, post, request } from "../api/client";
import type { Forecast, Simulation, Spread, State } from "../api/types";
import { useTask } from "../api/use_resource";
import { hasServer } from "../app/edition";
import type { GameScreenProps } from "../app/game_screen";
import { sideClass } from "../battle/names";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { capital, counted, percent } from "../ui/words";

interface Props {
  screen: GameScreenProps;
  /** The first action to roll again. With none, the whole battle is. */
  at?: string;
}

const POLL = 300;
const ENGINE_EVENTS = 500_000;
const ENGINE_RUNS = { fewest: 20, most: 2000 };

/** The engine cannot be stopped, and logs nothing meanwhile. So a long battle gets fewer runs. */
function runsFor({ head }: State): number | undefined {
  if (hasServer) return undefined;
  const affordable = Math.floor(ENGINE_EVENTS / head);
  return Math.max(ENGINE_RUNS.fewest, Math.min(affordable, ENGINE_RUNS.most));
}

function Progress({ job, onCancel }: { job: Simulation; onCancel: () => void }): JSX.Element {
  const runs = counted(job.runs, "run");
  if (!hasServer) return <p role="status">Playing {runs} on this device…</p>;
  return (
    <div class="row">
      <progress class="grow" aria-label="Simulation" value={job.done} max={job.runs} />
      <span class="soft small">
        {job.done.toLocaleString("en")} of {runs}
      </span>
      <Button onClick={onCancel}>Cancel</Button>
    </div>
  );
}

function likely({ low, median, high }: Spread): string {
  return low === high ? String(median) : `${median} (${low}–${high})`;
}

function ForecastTable({ forecast, state }: { forecast: Forecast; state: State }): JSX.Element {
  return (
    <table class="differences forecast">
      <caption class="soft small">
        Figures left over {counted(forecast.runs, "simulated battle")}: the median, and the range
        that holds nine in ten.
      </caption>
      <thead>
        <tr>
          <th>Unit</th>
          <th>This line</th>
          <th>Simulated</th>
          <th>Ends up</th>
        </tr>
      </thead>
      {forecast.sides.map((side) => (
        <tbody key={side.id} class={sideClass(state, side.id)}>
          <tr class="forecast-side">
            <th scope="rowgroup">{side.name}</th>
            <td>{side.played}</td>
            <td colSpan={2}>{likely(side.figures)}</td>
          </tr>
          {forecast.units
            .filter((unit) => unit.side === side.id)
            .map(({ id, name, played, figures, statuses }) => (
              <tr key={id}>
                <th scope="row">{name}</th>
                <td>{played ? `${played.figures}, ${played.status}` : "Absent"}</td>
                <td>{likely(figures)}</td>
                <td>{statuses.map(({ status, p }) => `${status} ${percent(p)}`).join(", ")}</td>
              </tr>
            ))}
        </tbody>
      ))}
    </table>
  );
}

function Result({ forecast, state }: { forecast: Forecast; state: State }): JSX.Element {
  return (
    <>
      <ForecastTable forecast={forecast} state={state} />
      <Notice>{forecast.caveat}</Notice>
      {forecast.unresolved.length > 0 && (
        <details class="fold">
          <summary>{counted(forecast.unresolved.length, "thing")} could not be worked out</summary>
          <ul>
            {forecast.unresolved.map(({ text, runs }) => (
              <li key={text}>
                {capital(text)} (in {counted(runs, "run")})
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

function routeOf({ game }: GameScreenProps, job: Simulation | undefined): string {
  return path`/games/${game.id}/simulations/${job?.id ?? ""}`;
}

function cancel(route: string): void {
  request("DELETE", route, { keepalive: true }).catch(() => undefined);
}

export function Simulator({ screen, at }: Props): JSX.Element {
  const [job, setJob] = useState<Simulation>();
  const [startedAt, setStartedAt] = useState(screen.head);
  const task = useTask();
  const running = job?.status === "running";
  const route = routeOf(screen, job);
  const outdated = startedAt !== screen.head;
  const left = useRef(false);
  useLayoutEffect(() => () => void (left.current = true), []);

  function start(): void {
    setStartedAt(screen.head);
    const plan = { at, runs: runsFor(screen.state) };
    task.run(async () => {
      const started = await post<Simulation>(`${screen.base}/simulations`, plan);
      if (left.current) cancel(routeOf(screen, started));
      else setJob(started);
    });
  }

  useEffect(() => {
    if (!running) return undefined;
    const abort = new AbortController();
    const poll = (): Promise<void> =>
      get<Simulation>(route, { signal: abort.signal }).then(setJob, (thrown: unknown) => {
        if (abort.signal.aborted) return;
        setJob(undefined);
        throw thrown;
      });
    const timer = setTimeout(() => task.run(poll), POLL);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }, [job]);

  // However the page stops watching a job, the server is told to stop working on it.
  useLayoutEffect(() => {
    if (!running) return undefined;
    const stop = (): void => cancel(route);
    addEventListener("pagehide", stop);
    return () => {
      removeEventListener("pagehide", stop);
      stop();
    };
  }, [running, route]);

  return (
    <section class="stack tight">
      <h2 class="ruled">With other dice</h2>
      {job && running ? (
        <Progress job={job} onCancel={() => setJob({ ...job, status: "cancelled" })} />
      ) : (
        <div class="row">
          <p class="grow simulator-offer">
            Fight {at ? "on from this action" : "the whole battle"} many times, with the same orders
            and fresh dice.
          </p>
          <Button icon={Dices} disabled={task.busy} onClick={start}>
            Simulate
          </Button>
        </div>
      )}
      {job?.status === "cancelled" && <p role="status">The simulation was cancelled.</p>}
      {(task.error ?? job?.error) && (
        <Notice tone="bad">{task.error?.message ?? job?.error}</Notice>
      )}
      {job?.result && outdated && (
        <Notice>The record has changed since the last simulation. Run it again.</Notice>
      )}
      {job?.result && !outdated && <Result forecast={job.result} state={screen.state} />}
    </section>
  );
}
