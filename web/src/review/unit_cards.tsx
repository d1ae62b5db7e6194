// A card for each unit, side by side. Pressing one follows that unit's story.
import type { JSX } from "preact";

import type { State, System } from "../api/types";
import { sideClass } from "../battle/names";
import { UnitCard } from "../battle/unit_card";

interface Props {
  state: State;
  system: System;
  followed?: string;
  onFollow: (unit: string) => void;
}

export function UnitCards({ state, system, followed, onFollow }: Props): JSX.Element {
  return (
    <div class="unit-cards">
      {state.sides.map((side) => (
        <section key={side.id} class={sideClass(state, side.id)}>
          <h2 class="ruled">{side.name}</h2>
          <div class="unit-cards-side">
            {state.units
              .filter((unit) => unit.side === side.id)
              .map((unit) => (
                <UnitCard
                  key={unit.id}
                  unit={unit}
                  state={state}
                  system={system}
                  selected={unit.id === followed}
                  onClick={() => onFollow(unit.id)}
                />
              ))}
          </div>
        </section>
      ))}
    </div>
  );
}
