// Where the game stands in its sequence, and the way to move it on.
import { ChevronRight, Ellipsis } from "lucide-preact";
import type { JSX, RenderableProps } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Action } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { actionType, sideName } from "../battle/names";
import { playedNow } from "../outbox/entry";
import { Button } from "../ui/button";
import { classes } from "../ui/classes";
import { humanize } from "../ui/words";
import { FirstTurnDialog } from "./first_turn_dialog";

/** The verb of a pack in which the sides take turns. */
const PLAYER_VERB = "player";
/** A tap this soon after another phone began a turn was meant to begin the same one. */
const SAME_TURN_MS = 1000;

/** It is played in the turn on the screen, so that it is one with any other start of the next. */
export function startTurn(screen: GameScreenProps, number: number): void {
  const { played } = playedNow(screen);
  const body: Action = { do: "turn", number };
  screen.outbox.add({ route: "/actions", body, title: `Turn ${number}`, played });
}

function startPhase(screen: GameScreenProps, name: string): void {
  const body: Action = { do: "phase", name };
  const title = `${humanize(name)} phase`;
  screen.outbox.add({ route: "/actions", body, title, ...playedNow(screen) });
}

function passTurn(screen: GameScreenProps, side: string): void {
  const body: Action = { do: PLAYER_VERB, side };
  const title = `The turn passes to ${sideName(screen.state, side)}`;
  screen.outbox.add({ route: "/actions", body, title, ...playedNow(screen) });
}

function bringIntoView(phase: HTMLElement | null): void {
  requestAnimationFrame(() => {
    const strip = phase?.parentElement;
    if (strip) strip.scrollLeft = phase.offsetLeft - strip.clientWidth / 3;
  });
}

interface Props {
  screen: GameScreenProps;
  /** Without it, there are no controls. */
  onMore?: () => void;
}

function Phases({ screen, onMore }: Props): JSX.Element {
  const { phases, phase } = screen.state;
  const playing = onMore && !screen.state.result;

  return (
    <ol class="phases plain" aria-label="Phases" tabIndex={playing ? undefined : 0}>
      {phases.map((name, index) => {
        const current = name === phase;
        return (
          <li
            key={name}
            ref={current ? bringIntoView : undefined}
            class={classes(index < phases.indexOf(phase) && "past")}
            aria-current={current ? "step" : undefined}
          >
            {playing && !current ? (
              <button
                type="button"
                aria-label={`${humanize(name)} phase`}
                onClick={() => startPhase(screen, name)}
              >
                {humanize(name)}
              </button>
            ) : (
              <span>{humanize(name)}</span>
            )}
          </li>
        );
      })}
    </ol>
  );
}

/** Whose turn it is, in a pack that keeps track, and a tap to pass it on. */
export function PlayerTurn({
  screen,
  entering,
}: {
  screen: GameScreenProps;
  entering: boolean;
}): JSX.Element | null {
  const { state, system } = screen;
  const { active } = state;
  const passes = entering && state.turn > 0 && actionType(system, PLAYER_VERB);
  if (state.result || (!active && !passes)) return null;
  const next = passes ? state.sides.filter(({ id }) => id !== active) : [];
  return (
    <div class="row small" role="group" aria-label="Whose turn">
      <b class="grow">{active ? `${sideName(state, active)} to play` : "Whose turn is it?"}</b>
      {next.map(({ id }) => (
        <Button key={id} compact onClick={() => passTurn(screen, id)}>
          {active ? `Over to ${sideName(state, id)}` : sideName(state, id)}
        </Button>
      ))}
    </div>
  );
}

function NextTurn({ screen }: { screen: GameScreenProps }): JSX.Element {
  const { turn, phase, phases, active } = screen.state;
  const expected = useRef(turn);
  const [justBegun, setJustBegun] = useState(false);
  useLayoutEffect(() => {
    setJustBegun(turn > expected.current);
    expected.current = turn;
    const timer = setTimeout(() => setJustBegun(false), SAME_TURN_MS);
    return () => clearTimeout(timer);
  }, [turn]);

  function begin(): void {
    expected.current = turn + 1;
    startTurn(screen, turn + 1);
  }

  // After one player's last phase, the other may have yet to play.
  const due = turn === 0 || (phase === phases.at(-1) && !active);
  return (
    <Button compact kind={due ? "primary" : undefined} disabled={justBegun} onClick={begin}>
      {turn === 0 ? "Begin" : "Next turn"}
      <ChevronRight size={16} aria-hidden />
    </Button>
  );
}

/** Its children are more controls. */
export function TurnBar(props: RenderableProps<Props>): JSX.Element {
  const { screen, onMore } = props;
  const { state } = screen;
  const [joining, setJoining] = useState(false);
  return (
    <div class="turn-bar">
      <h1>{state.turn === 0 ? "Before turn 1" : `Turn ${state.turn}`}</h1>
      {state.turn > 0 && <Phases {...props} />}
      {onMore && (
        <div class="row">
          {state.turn === 0 && (
            <Button compact kind="quiet" onClick={() => setJoining(true)}>
              Later turn…
            </Button>
          )}
          {!state.result && <NextTurn screen={screen} />}
          {props.children}
          <Button compact icon={Ellipsis} label="Other actions" onClick={onMore} />
        </div>
      )}
      {joining && (
        <FirstTurnDialog
          onStart={(turn) => startTurn(screen, turn)}
          onClose={() => setJoining(false)}
        />
      )}
    </div>
  );
}
