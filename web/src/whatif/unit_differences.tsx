// The units that stand differently in two states of a battle.
import type { JSX } from "preact";

import type { State, Unit } from "../api/types";
import { sideClass } from "../battle/names";
import { counted, spell } from "../ui/words";

interface Props {
  a: State;
  b: State;
  headings: [string, string];
  /** Words for a unit of `b` whose fate is only known within bounds. */
  bounds?: Map<string, string>;
}

export function standing(unit?: Pick<Unit, "figures" | "status" | "counters">): string {
  if (!unit) return "Not on the table";
  const counters = Object.entries(unit.counters).map(([name, count]) => `${name} ${count}`);
  const status = spell(unit.status).toLowerCase();
  return [counted(unit.figures, "figure"), status, ...counters].join(", ");
}

export function UnitDifferences({ a, b, headings, bounds }: Props): JSX.Element {
  const byId = (state: State): Map<string, Unit> => new Map(state.units.map((u) => [u.id, u]));
  const [inA, inB] = [byId(a), byId(b)];
  const rows = [...new Map([...inA, ...inB]).values()]
    .map((unit) => ({
      unit,
      was: standing(inA.get(unit.id)),
      now: bounds?.get(unit.id) ?? standing(inB.get(unit.id)),
    }))
    .filter(({ was, now }) => was !== now);
  if (rows.length === 0) return <p class="soft">Every unit ends just as it did.</p>;
  return (
    <table class="differences">
      <thead>
        <tr>
          <th>Unit</th>
          <th>{headings[0]}</th>
          <th>{headings[1]}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ unit, was, now }) => (
          <tr key={unit.id} class={sideClass(b, unit.side)}>
            <th scope="row">{unit.name}</th>
            <td>{was}</td>
            <td>{now}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
