// Enters a forgotten action where it happened.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { ActionRecord, State } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { ActionComposer } from "./action_composer";
import type { Place } from "./place";
import { PlacePicker } from "./pickers";

interface Props {
  screen: GameScreenProps;
  /** The action before which it is first offered. Without one, that is the end of the previous turn. */
  anchor?: ActionRecord;
  onClose: () => void;
}

function turnBefore(anchor: ActionRecord | undefined, { turn, first_turn }: State): number {
  if (!anchor) return turn > first_turn ? turn - 1 : turn;
  if (anchor.fields?.do !== "turn" || anchor.standing !== "played") return anchor.turn;
  return anchor.turn > first_turn ? anchor.turn - 1 : 0;
}

export function InsertDialog({ screen, anchor, onClose }: Props): JSX.Element {
  const [place, setPlace] = useState<Place | undefined>(anchor && { before: anchor.id });
  return (
    <ActionComposer screen={screen} title="A forgotten action" place={place} onClose={onClose}>
      <PlacePicker
        screen={screen}
        turn={turnBefore(anchor, screen.state)}
        place={place}
        onChange={setPlace}
      />
    </ActionComposer>
  );
}
