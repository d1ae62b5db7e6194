// Looking things up in a state and in a system's description.
import type { ActionRecord, ActionType, Field, State, System, Unit } from "../api/types";
import { counted, humanize, spaced } from "../ui/words";

const SIDE_COLOURS = 4;

export function isGone(unit: Unit): boolean {
  return unit.status === "destroyed" || unit.status === "withdrawn";
}

export function unitName(state: State, id: string): string {
  return state.units.find((unit) => unit.id === id)?.name || id;
}

export function sideName(state: State, id: string): string {
  return state.sides.find((side) => side.id === id)?.name || id;
}

/** The class that sets var(--side) to the side's colour. */
export function sideClass(state: State, id: string | null | undefined): string {
  const index = state.sides.findIndex((side) => side.id === id);
  return index < 0 ? "" : `side-${index % SIDE_COLOURS}`;
}

export function actionType(system: System, verb: string | undefined): ActionType | undefined {
  return system.actions.find((type) => type.name === verb);
}

export function verbLabel(system: System, verb: string): string {
  return actionType(system, verb)?.label ?? humanize(verb);
}

/** The description of a field or step by its own name, or else by its family's. */
export function described<T extends { name: string; family: boolean }>(
  types: T[] | undefined,
  name: string,
): T | undefined {
  return (
    types?.find((type) => type.name === name) ??
    types?.find((type) => type.family && name.startsWith(`${type.name}-`))
  );
}

/** The name of the side, leader, unit or brigade with this id. */
export function nameOf(state: State | undefined, id: string): string | undefined {
  const named = state ? [...state.sides, ...state.leaders, ...state.units, ...state.brigades] : [];
  return named.find((each) => each.id === id)?.name;
}

/** A field's value as players read it: ids as names, and choices as plain words. */
export function valueInWords(state: State, field: Field | undefined, value = ""): string {
  const each = (words: (item: string) => string): string => value.split(",").map(words).join(", ");
  switch (field?.kind) {
    case "unit":
    case "units":
      return each((id) => unitName(state, id));
    case "side":
    case "leader":
    case "brigade":
      return nameOf(state, value) ?? value;
    case "choice":
    case "choices":
      return each(spaced);
    default:
      return value;
  }
}

/** "6 d10 figures", or "Fatigue 2" for a counter that the system has no words for. */
export function counterInWords(system: System, name: string, count: number): string {
  const { one, many } = described(system.counters, name) ?? {};
  return one ? counted(count, one, many) : `${humanize(name)} ${count}`;
}

/**
 * Whom one of a family is for: "british" is the British, "33rd-d8" is the 33rd's d8, and
 * "33rd-1md" is the 33rd against the Marylanders.
 */
function memberInWords(member: string, state: State | undefined): string {
  const whole = nameOf(state, member);
  if (whole) return whole;
  // An id may have dashes of its own.
  for (let dash = member.lastIndexOf("-"); dash > 0; dash = member.lastIndexOf("-", dash - 1)) {
    const owner = nameOf(state, member.slice(0, dash));
    const rest = member.slice(dash + 1);
    const enemy = nameOf(state, rest);
    if (owner) return enemy ? `${owner} against ${enemy}` : `${owner}, ${rest}`;
  }
  return spaced(member);
}

/** The label of a field or step, with the member of its family: "Initiative (British)". */
export function labelOf(
  types: { name: string; label: string; family: boolean }[] | undefined,
  name: string,
  state?: State,
): string {
  const type = described(types, name);
  if (!type) return humanize(name);
  if (type.name === name) return type.label;
  const member = memberInWords(name.slice(type.name.length + 1), state);
  return type.label.endsWith(")")
    ? `${type.label.slice(0, -1)}, ${member})`
    : `${type.label} (${member})`;
}

export function typeOf(system: System, action: ActionRecord): ActionType | undefined {
  return actionType(system, action.fields?.do);
}
