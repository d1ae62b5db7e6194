// Looking things up in a state and in a system's description.
import type { ActionType, Play, State, System, Unit } from "../api/types";
import { spell } from "../ui/words";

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
  return actionType(system, verb)?.label ?? spell(verb);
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

/** The label of a field or step, with the member of its family: "To hit (d12)". */
export function labelOf(
  types: { name: string; label: string; family: boolean }[] | undefined,
  name: string,
): string {
  const type = described(types, name);
  if (!type) return spell(name);
  return type.name === name ? type.label : `${type.label} (${name.slice(type.name.length + 1)})`;
}

/** 12 for "a12": an action's place in play order. */
export function placeOf(action: string): number {
  return Number(action.slice(1));
}

/** "a12" for 12. */
export function idOf(place: number): string {
  return `a${place}`;
}

export function typeOf(system: System, play: Play): ActionType | undefined {
  return actionType(system, play.fields?.do);
}
