// One side's units on paper, with a box to cross off for each figure.
import type { JSX } from "preact";

import type { Field, Leader, Side, State, System, Unit } from "../api/types";
import { actionType, counterInWords, described, isGone, valueInWords } from "../battle/names";
import { counted, humanize, signed } from "../ui/words";

interface Props {
  about: string;
  side: Side;
  /** With only the units that may be printed. */
  state: State;
  system: System;
}

/** A larger unit gets a space for a tally. */
const MAX_BOXES = 100;

/** A unit's traits, or a weapon's values. Those that no field describes are left out. */
function inWords(values: Unit["traits"], fields: Field[] | undefined, state: State): string {
  const words = Object.entries(values).flatMap(([name, value]) => {
    const field = described(fields, name);
    if (!field) return [];
    if (field.kind === "flag") return value === "yes" ? [field.label] : [];
    return [`${field.label}: ${valueInWords(state, field, String(value))}`];
  });
  return words.join("; ");
}

function markers(unit: Unit, system: System): string[] {
  return [
    ...(unit.secret ? ["Hidden"] : []),
    ...(unit.status === "good" ? [] : [humanize(unit.status)]),
    ...Object.entries(unit.counters).map(([name, count]) => counterInWords(system, name, count)),
  ];
}

function UnitRow({ unit, state, system }: Props & { unit: Unit }): JSX.Element {
  const brigade = state.brigades.find(({ id }) => id === unit.brigade);
  const boxes = isGone(unit) || unit.figures > MAX_BOXES ? 0 : unit.figures;
  return (
    <tr>
      <th scope="row">
        {unit.name || unit.id}
        <small>
          {[unit.id, brigade && (brigade.name || brigade.id)].filter(Boolean).join(" · ")}
        </small>
      </th>
      <td>
        {humanize(unit.type)}
        <small>{inWords(unit.traits, system.traits, state)}</small>
        {unit.weapons?.map(({ id, name, count, values }) => (
          <small key={id}>
            <b>
              {name} ×{count}
            </b>{" "}
            {inWords(values, actionType(system, "weapon")?.facts, state)}
          </small>
        ))}
      </td>
      <td>
        {counted(unit.figures, "figure")}
        {unit.casualties > 0 && `, and ${unit.casualties} lost`}
        <span class="paper-boxes" aria-hidden>
          {Array.from({ length: boxes }, (_, index) => (
            <i key={index} />
          ))}
        </span>
      </td>
      <td>{markers(unit, system).join("; ")}</td>
    </tr>
  );
}

function leaderInWords(leader: Leader, { units, brigades }: State): string {
  const unit = units.find(({ id }) => id === leader.attached);
  const facts = [
    leader.commander && "in command",
    ...brigades
      .filter((led) => led.leader === leader.id)
      .map(({ name, id }) => `leads ${name || id}`),
    leader.rating !== null && `rated ${signed(leader.rating)}`,
    unit && `with ${unit.name || unit.id}`,
    leader.killed && "killed",
  ];
  return [leader.name || leader.id, ...facts].filter(Boolean).join(", ");
}

export function Roster(props: Props): JSX.Element {
  const { about, side, state } = props;
  const leaders = state.leaders.filter((leader) => leader.side === side.id);
  return (
    <section class="paper-sheet">
      <h2>
        {side.name || side.id}
        {side.player && ` (${side.player})`}
      </h2>
      <p>{about}</p>
      <table class="paper-roster">
        <thead>
          <tr>
            <th>Unit</th>
            <th>Troops</th>
            <th>Strength</th>
            <th>State and notes</th>
          </tr>
        </thead>
        <tbody>
          {state.units
            .filter((unit) => unit.side === side.id)
            .map((unit) => (
              <UnitRow key={unit.id} {...props} unit={unit} />
            ))}
        </tbody>
      </table>
      {leaders.map((leader) => (
        <p key={leader.id}>{leaderInWords(leader, state)}</p>
      ))}
    </section>
  );
}
