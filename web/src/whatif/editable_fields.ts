// Everything about an action that can be changed, as fields of notation with their present values.
import type { ActionRecord, ActionType, Cell, Field, State, System } from "../api/types";
import { described, labelOf, typeOf } from "../battle/names";
import { faceText } from "../battle/pools";
import { humanize } from "../ui/words";

export interface Choice {
  value: string;
  label: string;
}

export interface EditableField {
  /** The field that sets it, such as "rule.dice". */
  name: string;
  label: string;
  now: string;
  hint?: string;
  choices?: Choice[];
}

export interface FieldGroup {
  title: string;
  fields: EditableField[];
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
  const words = (all: string[]): Choice[] =>
    all.map((value) => ({ value, label: humanize(value) }));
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

function rulings(action: ActionRecord, type: ActionType, state: State): EditableField[] {
  return action.calculations.map((sum) => ({
    name: `rule.${sum.name}`,
    label: labelOf(type.calculations, sum.name, state),
    now: asText(sum.value),
    hint:
      sum.overruled && sum.calculated !== null ? `The rules give ${sum.calculated}.` : undefined,
    choices: choicesOf(described(type.calculations, sum.name), state),
  }));
}

function dice(action: ActionRecord, type: ActionType, state: State): EditableField[] {
  return action.throws.flatMap(({ step, faces, names, reading, result, parts = [], pool }) => {
    const label = labelOf(type.steps, step, state);
    if (faces.length > 0) {
      const entered = asText(action.fields?.[step] ?? names ?? faces);
      return { name: step, label: `${label}: faces`, now: entered };
    }
    if (reading === "chosen")
      return { name: step, label: `${label}: faces`, now: faceText(pool, result) };
    const whole = { name: reading === "total" ? "total" : "count", count: result };
    return (reading === "symbols" ? parts : [whole, ...parts]).map(({ name, count }) => ({
      name: `${step}.${name}`,
      label: `${label}: ${name}`,
      now: asText(count),
    }));
  });
}

function stated(action: ActionRecord, fields: Field[], state: State, prefix = ""): EditableField[] {
  const given = Object.keys(action.fields ?? {})
    .filter((name) => name.startsWith(prefix))
    .map((name) => name.slice(prefix.length))
    .filter((name) => described(fields, name));
  const offered = prefix ? [] : fields.filter((field) => !field.family).map(({ name }) => name);
  return [...new Set([...offered, ...given])].map((name) => ({
    name: prefix + name,
    label: labelOf(fields, name, state),
    now: asText(action.fields?.[prefix + name] ?? described(fields, name)?.default),
    choices: choicesOf(described(fields, name), state),
  }));
}

function cellField(cell: Cell, system: System, state: State): EditableField {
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
export function actionFields(action: ActionRecord, system: System, state: State): FieldGroup[] {
  const type = typeOf(system, action);
  if (!type) return [];
  return [
    { title: "Rulings", fields: rulings(action, type, state) },
    { title: "Dice", fields: dice(action, type, state) },
    { title: "Stated outcomes", fields: stated(action, type.outcomes, state, "outcome.") },
    { title: "Decisions", fields: stated(action, type.decisions, state) },
    { title: "Facts", fields: stated(action, type.facts, state) },
  ];
}

/** Chart cells and house rules, which change from this action on. */
export function houseRuleFields(action: ActionRecord, system: System, state: State): FieldGroup[] {
  const options = system.options.map((option) => ({
    name: `option.${option.name}`,
    label: option.label,
    now: asText(state.options[option.name]),
    choices: choicesOf(option, state),
  }));
  return [
    { title: "Chart cells", fields: action.cells.map((cell) => cellField(cell, system, state)) },
    { title: "House rules", fields: options },
  ];
}
