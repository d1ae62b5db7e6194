// A card for each unit, side by side. Pressing one follows that unit's story.
import type { JSX } from "preact";

import type { State } from "../api/types";
import { sideClass } from "../battle/names";
import { UnitCard } from "../battle/unit_card";

interface Props {
  state: State;
  followed?: string;
  onFollow: (unit: string) => void;
}

export function Muster({ state, followed, onFollow }: Props): JSX.Element {
  return (
    <div class="muster">
      {state.sides.map((side) => (
        <section key={side.id} class={sideClass(state, side.id)}>
          <h2 class="ruled">{side.name}</h2>
          <div class="muster-cards">
            {state.units
              .filter((unit) => unit.side === side.id)
              .map((unit) => (
                <UnitCard
                  key={unit.id}
                  unit={unit}
                  state={state}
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
