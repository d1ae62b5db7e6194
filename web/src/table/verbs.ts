// Which of a system's verbs suit a unit, a pair of units or the game as a whole, judged from their
// descriptions alone.
import type { Action, ActionType, Fields, Play, State } from "../api/types";
import { type GameScreenProps, mayUmpire } from "../app/game_screen";
import { sideName, unitName } from "../battle/names";
import { capital, spell } from "../ui/words";

type Screen = Pick<GameScreenProps, "system" | "state" | "seat">;

/** A line's fields as a form holds them: as text, with those not stated left out or empty. */
export type Stated = Record<string, string>;

function fact(type: ActionType, name: string): ActionType["facts"][number] | undefined {
  return type.facts.find((field) => field.name === name);
}

function inPhase(type: ActionType, state: State): boolean {
  return type.phases.includes(state.phase);
}

/** Those of this phase come first, then the system's own, then the ones that all systems share. */
function allowed({ system, state, seat }: Screen): ActionType[] {
  const rank = (type: ActionType): number => (inPhase(type, state) ? 0 : type.shared ? 2 : 1);
  return system.actions
    .filter((type) => mayUmpire(seat) || !type.umpire_only)
    .sort((a, b) => rank(a) - rank(b));
}

export function pairVerbs(screen: Screen): ActionType[] {
  return allowed(screen).filter((type) => fact(type, "unit") && fact(type, "target"));
}

export function unitVerbs(screen: Screen): ActionType[] {
  return allowed(screen).filter((type) => fact(type, "unit"));
}

export function gameVerbs(screen: Screen): ActionType[] {
  return allowed(screen).filter((type) => !fact(type, "unit")?.required);
}

export function needsTarget(type: ActionType): boolean {
  return !!fact(type, "target")?.required;
}

/** The system's own verbs that name no unit and belong to this phase, such as rolling initiative. */
export function phaseVerbs(screen: Screen): ActionType[] {
  return gameVerbs(screen).filter((type) => inPhase(type, screen.state));
}

/** What a scribe most likely means by tapping one unit and then another. */
export function likelyVerb(
  screen: Screen,
  unit: string,
  target: string,
  last: string | undefined,
): string | undefined {
  const all = pairVerbs(screen);
  const timely = all.filter((type) => inPhase(type, screen.state));
  const candidates = timely.length > 0 ? timely : all;
  const owed = screen.state.owed.find((check) => check.unit === unit && check.target === target);
  const likeliest =
    all.find((type) => type.name === owed?.do) ??
    candidates.find((type) => type.name === last) ??
    candidates.find((type) => type.name === "fire") ??
    candidates.find((type) => type.steps.length > 0) ??
    candidates[0];
  return likeliest?.name;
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
  const told = (name: string): string => {
    const value = stated[name] ?? "";
    const kind = fact(type, name)?.kind;
    if (kind === "unit") return unitName(state, value);
    return kind === "side" ? sideName(state, value) : value;
  };
  const complete = (part: string): boolean =>
    [...part.matchAll(/\{(.+?)\}/g)].every(([, name = ""]) => stated[name]);

  const text = type.headline.replace(/\[(.*?)\]/g, (_, part: string) =>
    complete(part) ? part : "",
  );
  if (!complete(text)) return stated.unit ? `${type.label}: ${told("unit")}` : type.label;
  return capital(text.replace(/\{(.+?)\}/g, (_, name: string) => told(name)));
}

/** The units that an action names. */
export function unitsNamed(type: ActionType, stated: Stated): string[] {
  return type.facts
    .filter(({ kind }) => kind === "unit" || kind === "units")
    .flatMap(({ name }) => stated[name]?.split(",") ?? []);
}

/** "Range 12, Aimed": the facts other than who acts and on whom. */
export function factsInBrief(type: ActionType, stated: Stated): string {
  const given = type.facts.filter(({ name }) => stated[name] && !isParty(name));
  const brief = given.map(({ name, kind }) => {
    if (kind !== "flag") return `${spell(name)} ${stated[name] ?? ""}`;
    return stated[name] === "yes" ? spell(name) : `${spell(name)}: no`;
  });
  return brief.join(", ");
}

export function isParty(name: string): boolean {
  return name === "unit" || name === "target";
}

export function isBetween(
  play: Play,
  unit: string,
  target: string,
): play is Play & { fields: Action } {
  return play.standing === "played" && play.fields?.unit === unit && play.fields.target === target;
}
