// Each side's units, in a column of their own.
import type { JSX } from "preact";

import type { State, System, Unit } from "../api/types";
import { isGone, sideClass } from "../battle/names";
import { UnitCard } from "../battle/unit_card";

interface Props {
  state: State;
  system: System;
  selected?: string;
  /** Without it, the cards are not buttons. */
  onTap?: (unit: Unit) => void;
}

export function Armies({ state, system, selected, onTap }: Props): JSX.Element {
  return (
    <div class="armies">
      {state.sides.map((side) => {
        const units = state.units.filter((unit) => unit.side === side.id);
        const name = side.name || side.id;
        return (
          <section key={side.id} class={`army ${sideClass(state, side.id)}`} aria-label={name}>
            <h2 class="ruled">{name}</h2>
            {[...units.filter((unit) => !isGone(unit)), ...units.filter(isGone)].map((unit) => (
              <UnitCard
                key={unit.id}
                unit={unit}
                state={state}
                system={system}
                selected={unit.id === selected}
                onClick={onTap && (() => onTap(unit))}
              />
            ))}
            {units.length === 0 && <p class="soft small">No units in sight.</p>}
          </section>
        );
      })}
    </div>
  );
}
