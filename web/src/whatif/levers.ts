// Everything about an action that can be changed, as fields of notation with their present values.
import type { ActionType, Cell, Field, Play, State, System } from "../api/types";
import { described, labelOf, typeOf } from "../battle/names";
import { spell } from "../ui/words";

export interface Choice {
  value: string;
  label: string;
}

export interface Lever {
  /** The field that sets it, such as "rule.dice". */
  name: string;
  label: string;
  now: string;
  hint?: string;
  choices?: Choice[];
}

export interface LeverGroup {
  title: string;
  levers: Lever[];
}

/** A value for each field that is to change. Null takes the field away. */
export type Changes = Record<string, string | null>;

function asText(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.join(",");
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

function choicesOf(field: Field | undefined, state: State): Choice[] | undefined {
  const named = (all: { id: string; name: string }[]): Choice[] =>
    all.map(({ id, name }) => ({ value: id, label: name }));
  const words = (all: string[]): Choice[] => all.map((value) => ({ value, label: spell(value) }));
  switch (field?.kind) {
    case "flag":
      return words(["yes", "no"]);
    case "choice":
      return words(field.choices);
    case "unit":
      return named(state.units);
    case "side":
      return named(state.sides);
    case "leader":
      return named(state.leaders);
    default:
      return undefined;
  }
}

function rulings(play: Play, type: ActionType, state: State): Lever[] {
  return play.calculations.map((sum) => ({
    name: `rule.${sum.name}`,
    label: labelOf(type.calculations, sum.name),
    now: asText(sum.value),
    hint:
      sum.overruled && sum.calculated !== null ? `The rules give ${sum.calculated}.` : undefined,
    choices: choicesOf(described(type.calculations, sum.name), state),
  }));
}

function dice(play: Play, type: ActionType): Lever[] {
  return play.throws.map(({ step, faces, reading, result }) => {
    const label = labelOf(type.steps, step);
    if (faces.length > 0) {
      const entered = asText(play.fields?.[step] ?? faces);
      return { name: step, label: `${label}: faces`, now: entered };
    }
    const part = reading === "total" ? "total" : "count";
    return { name: `${step}.${part}`, label: `${label}: ${part}`, now: asText(result) };
  });
}

function stated(play: Play, fields: Field[], state: State, prefix = ""): Lever[] {
  const given = Object.keys(play.fields ?? {})
    .filter((name) => name.startsWith(prefix))
    .map((name) => name.slice(prefix.length))
    .filter((name) => described(fields, name));
  const offered = prefix ? [] : fields.filter((field) => !field.family).map(({ name }) => name);
  return [...new Set([...offered, ...given])].map((name) => ({
    name: prefix + name,
    label: labelOf(fields, name),
    now: asText(play.fields?.[prefix + name] ?? described(fields, name)?.default),
    choices: choicesOf(described(fields, name), state),
  }));
}

function cellLever(cell: Cell, system: System, state: State): Lever {
  const chart = system.charts.find(({ name }) => name === cell.chart);
  const same = (other: { row: string; column: string }): boolean =>
    other.row === cell.row && other.column === cell.column;
  const entered = state.charts.find((other) => other.chart === cell.chart && same(other));
  const place = [cell.row, cell.column].filter(Boolean);
  return {
    name: ["chart", cell.chart, ...place].join("."),
    label: [chart?.label ?? cell.chart, ...place].join(", "),
    now: asText((entered ?? chart?.published.find(same))?.value),
    hint: entered?.made_up ? "A made-up value." : undefined,
    choices: choicesOf(chart?.value, state),
  };
}

/** What was entered, or could have been, for the action itself. `state` is that just after it. */
export function actionLevers(play: Play, system: System, state: State): LeverGroup[] {
  const type = typeOf(system, play);
  if (!type) return [];
  return [
    { title: "Rulings", levers: rulings(play, type, state) },
    { title: "Dice", levers: dice(play, type) },
    { title: "Stated outcomes", levers: stated(play, type.outcomes, state, "outcome.") },
    { title: "Decisions", levers: stated(play, type.decisions, state) },
    { title: "Facts", levers: stated(play, type.facts, state) },
  ];
}

/** Chart cells and house rules, which change from this action on. */
export function houseLevers(play: Play, system: System, state: State): LeverGroup[] {
  const options = system.options.map((option) => ({
    name: `option.${option.name}`,
    label: option.label,
    now: asText(state.options[option.name]),
    choices: choicesOf(option, state),
  }));
  return [
    { title: "Chart cells", levers: play.cells.map((cell) => cellLever(cell, system, state)) },
    { title: "House rules", levers: options },
  ];
}
