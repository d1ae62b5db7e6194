// The two taps that begin an action: the unit that acts, and then its target.
import { useState } from "preact/hooks";

import type { Unit } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import type { UnitOffers } from "./offers";
import type { EntryDialog } from "./open_dialog";
import { mayActFor } from "./permissions";

export interface ChosenUnit {
  actor?: Unit;
  tap: (unit: Unit) => void;
  cancel: () => void;
}

/** `open` should cancel, once the action has begun. */
export function useChosenUnit(
  screen: GameScreenProps,
  offers: UnitOffers,
  open: (dialog: EntryDialog) => void,
): ChosenUnit {
  const [chosen, setChosen] = useState<string>();
  const actor = screen.state.units.find(({ id }) => id === chosen);
  const cancel = (): void => setChosen(undefined);

  function tap(unit: Unit): void {
    // Some rules let a destroyed unit strike back, or be struck, so that is left to the offers.
    const enemy = actor && mayActFor(screen, actor.side) && actor.side !== unit.side;
    if (enemy && offers.of(actor.id).some(({ targeted }) => targeted))
      open({ kind: "action", request: { stated: { unit: actor.id, target: unit.id } } });
    else setChosen(unit.id === chosen ? undefined : unit.id);
  }

  return { actor, tap, cancel };
}
