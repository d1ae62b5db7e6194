// The units that stand differently in two versions of a battle.
import type { JSX } from "preact";

import type { State, System, Unit, UnitOutcome } from "../api/types";
import { counterInWords, sideClass } from "../battle/names";
import { counted, humanize } from "../ui/words";

export interface DifferenceRow {
  id: string;
  name: string;
  side: string;
  was: string;
  now: string;
}

interface TableProps {
  /** For the sides' colours. */
  state: State;
  /** Of the first column, and then of the two versions. */
  headings: [string, string, string];
  rows: DifferenceRow[];
}

export function standing(system: System, unit: UnitOutcome | null | undefined): string {
  if (!unit) return "Not on the table";
  const counters = Object.entries(unit.counters).map(([name, count]) =>
    counterInWords(system, name, count),
  );
  return [counted(unit.figures, "figure"), humanize(unit.status), ...counters]
    .join(", ")
    .toLowerCase();
}

export function DifferenceTable({ state, headings, rows }: TableProps): JSX.Element {
  if (rows.length === 0) return <p class="soft">Every unit ends just as it did.</p>;
  return (
    <table class="differences">
      <thead>
        <tr>
          {headings.map((heading, index) => (
            <th key={index}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ id, name, side, was, now }) => (
          <tr key={id} class={sideClass(state, side)}>
            <th scope="row">{name}</th>
            <td>{was}</td>
            <td>{now}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function UnitDifferences(props: {
  system: System;
  a: State;
  b: State;
  headings: [string, string];
}): JSX.Element {
  const byId = (state: State): Map<string, Unit> => new Map(state.units.map((u) => [u.id, u]));
  const [inA, inB] = [byId(props.a), byId(props.b)];
  const rows = [...new Map([...inA, ...inB]).values()]
    .map((unit) => ({
      ...unit,
      was: standing(props.system, inA.get(unit.id)),
      now: standing(props.system, inB.get(unit.id)),
    }))
    .filter(({ was, now }) => was !== now);
  return <DifferenceTable state={props.b} headings={["Unit", ...props.headings]} rows={rows} />;
}
