// Choosing an action, or a place in play order: first the turn, and then within it.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { getAll } from "../api/client";
import type { ActionRecord } from "../api/types";
import { useResource } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { Failed } from "../ui/states";
import { capital, spaced } from "../ui/words";
import "./correct.css";
import type { Place } from "./place";

interface TurnActions {
  /** The list of turns, to be shown. */
  turns: JSX.Element;
  /** Undefined until those of the chosen turn have come. */
  actions?: ActionRecord[];
  failure?: JSX.Element;
}

function useTurnActions(screen: GameScreenProps, first: number, onTurn?: () => void): TurnActions {
  const [turn, setTurn] = useState(first);
  const { value, error, reload } = useResource(
    async (signal) => ({
      turn,
      items: await getAll<ActionRecord>(`${screen.base}/timeline`, { query: { turn }, signal }),
    }),
    [turn, screen.head],
  );
  const { first_turn, last_turn } = screen.state;
  const played = Array.from({ length: last_turn - first_turn + 1 }, (_, at) => first_turn + at);
  const turns = (
    <label class="field">
      <span class="field-label">Turn</span>
      <select
        value={turn}
        onChange={(event) => {
          setTurn(Number(event.currentTarget.value));
          onTurn?.();
        }}
      >
        {[0, ...played.filter(Boolean)].map((number) => (
          <option key={number} value={number}>
            {number || "Set-up"}
          </option>
        ))}
      </select>
    </label>
  );
  return {
    turns,
    actions: value?.turn === turn ? value.items : undefined,
    failure: error && <Failed error={error} retry={reload} />,
  };
}

interface ListProps {
  label: string;
  options: string[];
  /** An index, or -1 for none. */
  chosen: number;
  /** Shown while none is chosen. */
  blank: string;
  onChoose: (index: number) => void;
}

function List({ label, options, chosen, blank, onChoose }: ListProps): JSX.Element {
  return (
    <label class="field">
      <span class="field-label">{label}</span>
      <select value={chosen} onChange={(event) => onChoose(Number(event.currentTarget.value))}>
        {chosen < 0 && <option value={-1}>{blank}</option>}
        {options.map((text, index) => (
          <option key={index} value={index}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function ActionPicker(props: {
  screen: GameScreenProps;
  /** Its turn is offered first. */
  near: ActionRecord;
  onPick: (action: ActionRecord) => void;
}): JSX.Element {
  const { turns, actions, failure } = useTurnActions(props.screen, props.near.turn);
  const [picked, setPicked] = useState<string>();
  const shown = actions?.filter(({ standing, seen }) => seen && standing !== "retracted") ?? [];

  function pick(index: number): void {
    setPicked(shown[index]?.id);
    if (shown[index]) props.onPick(shown[index]);
  }

  return (
    failure ?? (
      <div class="picker">
        {turns}
        <List
          label="Action"
          options={shown.map(({ headline }) => capital(headline))}
          chosen={shown.findIndex(({ id }) => id === picked)}
          blank={actions ? "Choose…" : "Loading…"}
          onChoose={pick}
        />
      </div>
    )
  );
}

interface PlaceProps {
  screen: GameScreenProps;
  /** The turn to offer first. */
  turn: number;
  /** An action that is being moved. Its own place is not offered, and none is assumed. */
  moving?: ActionRecord;
  place?: Place;
  onChange: (place: Place | undefined) => void;
}

function placeBefore(action: ActionRecord, previous: ActionRecord | undefined): string {
  if (action.fields?.do !== "phase" || !previous) return `Before: ${capital(action.headline)}`;
  return previous.phase === "start"
    ? "Before the first phase"
    : `At the end of the ${spaced(previous.phase)} phase`;
}

function placesAmong(actions: ActionRecord[], props: PlaceProps): [string, Place][] {
  const isChosen = ({ id }: ActionRecord): boolean => Object.values(props.place ?? {}).includes(id);
  const shown = actions.filter((action) => action.standing !== "retracted" || isChosen(action));
  const own = shown.findIndex(({ id }) => id === props.moving?.id);
  const places = shown.flatMap((action, index): [string, Place][] => {
    const staysPut = own >= 0 && (index === own || index === own + 1);
    // Before a turn's first action is the end of the turn before.
    if (staysPut || (index === 0 && action.turn > 0)) return [];
    return [[placeBefore(action, shown[index - 1]), { before: action.id }]];
  });
  const last = shown.at(-1);
  return !last || last === shown[own] ? places : [...places, ["At the end", { after: last.id }]];
}

export function PlacePicker(props: PlaceProps): JSX.Element {
  const { screen, place, moving, onChange } = props;
  const { turns, actions, failure } = useTurnActions(screen, props.turn, () => onChange(undefined));
  const places = placesAmong(actions ?? [], props);
  const chosen = places.findIndex(([, each]) => JSON.stringify(each) === JSON.stringify(place));

  // Before the list can be used, so that this never replaces a quick choice.
  useLayoutEffect(() => {
    if (!moving && places.length > 0 && chosen < 0) onChange(places.at(-1)?.[1]);
  });

  const none = places.length > 0 ? "Choose…" : "Nowhere in this turn";
  return (
    failure ?? (
      <div class="picker">
        {turns}
        <List
          label="When"
          options={places.map(([label]) => label)}
          chosen={chosen}
          blank={actions ? none : "Loading…"}
          onChoose={(index) => onChange(places[index]?.[1])}
        />
      </div>
    )
  );
}
