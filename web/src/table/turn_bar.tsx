// Where the game stands in its sequence, and the way to move it on.
import { ChevronRight, Ellipsis } from "lucide-preact";
import type { JSX } from "preact";

import type { Action, State } from "../api/types";
import { useWatched } from "../api/watched";
import { type GameScreenProps, mayPlay } from "../app/game_screen";
import { type OutboxEntry, THE_PHASE, THE_TURN } from "../outbox/entry";
import { Button } from "../ui/button";
import { classes } from "../ui/classes";
import { spell } from "../ui/words";

interface Moment {
  turn: number;
  phase: string;
}

/** Where the game will stand once the queued entries are in. */
export function momentOf(state: State, queued: OutboxEntry[]): Moment {
  let { turn, phase } = state;
  for (const { body, undone } of queued) {
    if (undone || !("do" in body)) continue;
    if (body.do === "turn") [turn, phase] = [Number(body.number ?? turn + 1), "start"];
    if (body.do === "phase" && typeof body.name === "string") phase = body.name;
  }
  return { turn, phase };
}

export function startTurn({ outbox, state }: GameScreenProps, number: number): void {
  const body: Action = { do: "turn", number };
  outbox.add({
    route: "/actions",
    body,
    title: `Turn ${number}`,
    concerns: [THE_TURN],
    seen: state.head,
  });
}

function startPhase({ outbox, state }: GameScreenProps, name: string): void {
  const body: Action = { do: "phase", name };
  outbox.add({
    route: "/actions",
    body,
    title: `${spell(name)} phase`,
    concerns: [THE_PHASE],
    seen: state.head,
  });
}

function bringIntoView(phase: HTMLElement | null): void {
  requestAnimationFrame(() => {
    const strip = phase?.parentElement;
    if (strip) strip.scrollLeft = phase.offsetLeft - strip.clientWidth / 3;
  });
}

function Phases({ screen, now }: { screen: GameScreenProps; now: Moment }): JSX.Element {
  const { phases } = screen.state;
  const playing = mayPlay(screen.seat) && !screen.state.result;

  return (
    <ol class="phases plain" aria-label="Phases" tabIndex={playing ? undefined : 0}>
      {phases.map((name, index) => {
        const current = name === now.phase;
        return (
          <li
            key={name}
            ref={current ? bringIntoView : undefined}
            class={classes(index < phases.indexOf(now.phase) && "past")}
            aria-current={current ? "step" : undefined}
          >
            {playing && !current ? (
              <button
                type="button"
                aria-label={`${spell(name)} phase`}
                onClick={() => startPhase(screen, name)}
              >
                {spell(name)}
              </button>
            ) : (
              <span>{spell(name)}</span>
            )}
          </li>
        );
      })}
    </ol>
  );
}

export function TurnBar({
  screen,
  onMore,
}: {
  screen: GameScreenProps;
  onMore: () => void;
}): JSX.Element {
  const { state, seat } = screen;
  const now = momentOf(state, useWatched(screen.outbox.entries));
  const due = now.turn === 0 || now.phase === state.phases.at(-1);
  return (
    <div class="turn-bar">
      <h1>{now.turn === 0 ? "Before turn 1" : `Turn ${now.turn}`}</h1>
      {now.turn > 0 && <Phases screen={screen} now={now} />}
      {mayPlay(seat) && (
        <div class="row">
          {!state.result && (
            <Button
              compact
              kind={due ? "primary" : undefined}
              onClick={() => startTurn(screen, now.turn + 1)}
            >
              {now.turn === 0 ? "Begin" : "Next turn"}
              <ChevronRight size={16} aria-hidden />
            </Button>
          )}
          <Button compact icon={Ellipsis} label="Other actions" onClick={onMore} />
        </div>
      )}
    </div>
  );
}
