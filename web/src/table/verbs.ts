// What can be told of a system's verbs, and of a form for one, from their descriptions alone.
import type { Action, ActionRecord, ActionType, Fields, State } from "../api/types";
import { type GameScreenProps, mayUmpire } from "../app/game_screen";
import { valueInWords } from "../battle/names";
import { capital } from "../ui/words";

type Screen = Pick<GameScreenProps, "system" | "state" | "member">;

/** A line's fields as a form holds them: as text, with those not stated left out or empty. */
export type Stated = Record<string, string>;

/** The verb that names a set of facts, and the fact by which an action takes them. */
export const PRESET = "preset";

/** These have screens of their own. */
const PRESENTATION_VERBS = ["photo", "backdrop", "terrain", "introduction", "afterword"];

function fact(type: ActionType, name: string): ActionType["facts"][number] | undefined {
  return type.facts.find((field) => field.name === name);
}

function inPhase(type: ActionType, state: State): boolean {
  return type.phases.includes(state.phase);
}

/** Those of this phase come first, then the system's own, then the ones that all systems share. */
function allowed({ system, state, member }: Screen): ActionType[] {
  const rank = (type: ActionType): number => (inPhase(type, state) ? 0 : type.shared ? 2 : 1);
  return system.actions
    .filter((type) => !type.shared || !PRESENTATION_VERBS.includes(type.name))
    .filter((type) => mayUmpire(member) || !type.umpire_only)
    .sort((a, b) => rank(a) - rank(b));
}

export function unitVerbs(screen: Screen): ActionType[] {
  return allowed(screen).filter((type) => fact(type, "unit"));
}

export function gameVerbs(screen: Screen): ActionType[] {
  return allowed(screen).filter((type) => !fact(type, "unit")?.required);
}

export function takesTarget(type: ActionType): boolean {
  return !!fact(type, "target");
}

export function needsTarget(type: ActionType): boolean {
  return !!fact(type, "target")?.required;
}

/** The system's own verbs that name no unit and belong to this phase, such as rolling initiative. */
export function phaseVerbs(screen: Screen): ActionType[] {
  return gameVerbs(screen).filter((type) => inPhase(type, screen.state));
}

/** The verb of this phase that one unit uses on another, such as firing in the fire phase. */
export function phaseVerbOnTarget(screen: Screen): string | undefined {
  return unitVerbs(screen).find((type) => takesTarget(type) && inPhase(type, screen.state))?.name;
}

export function asStated(fields: Fields): Stated {
  const text = (value: Fields[string]): string =>
    typeof value === "boolean" ? (value ? "yes" : "no") : String(value ?? "");
  const entries = Object.entries(fields).filter(([name]) => name !== "do");
  return Object.fromEntries(entries.map(([name, value]) => [name, text(value)]));
}

export function withoutBlanks(stated: Stated): Stated {
  return Object.fromEntries(Object.entries(stated).filter(([, value]) => value.trim() !== ""));
}

/** The action's headline, worked out here because the server may be out of reach. */
export function headline(type: ActionType, stated: Stated, state: State): string {
  const textOf = (name: string): string => valueInWords(state, fact(type, name), stated[name]);
  const complete = (part: string): boolean =>
    [...part.matchAll(/\{(.+?)\}/g)].every(([, name = ""]) => stated[name]);

  const text = type.headline.replace(/\[(.*?)\]/g, (_, part: string) =>
    complete(part) ? part : "",
  );
  if (!complete(text)) return stated.unit ? `${type.label}: ${textOf("unit")}` : type.label;
  return capital(text.replace(/\{(.+?)\}/g, (_, name: string) => textOf(name)));
}

/** A label may go on to explain its choices, which is of no use once one is made. */
export function withoutAdvice(label: string): string {
  return label.replace(/[:,].*/, "");
}

/** The units that an action names. */
export function unitsNamed(type: ActionType, stated: Stated): string[] {
  return type.facts
    .filter(({ kind }) => kind === "unit" || kind === "units")
    .flatMap(({ name }) => stated[name]?.split(",") ?? []);
}

export function isParty(name: string): boolean {
  return name === "unit" || name === "target";
}

export function isBetween(
  action: ActionRecord,
  unit: string,
  target: string,
): action is ActionRecord & { fields: Action } {
  return (
    action.standing === "played" &&
    action.fields?.unit === unit &&
    (action.fields.target ?? "") === target
  );
}
