// Which earlier action a new one follows from, for its `because`.
import type { ActionRecord, ActionType, State } from "../api/types";

function involving(recent: ActionRecord[], units: string[]): ActionRecord[] {
  return recent.filter(
    (action) => action.standing === "played" && action.units.some((id) => units.includes(id)),
  );
}

/** The latest first: those with a result that another might depend on. */
export function possibleCauses(recent: ActionRecord[], units: string[]): ActionRecord[] {
  return involving(recent, units)
    .filter(({ throws, outcomes }) => throws.length + outcomes.length > 0)
    .reverse();
}

/**
 * A roll left the unit out of good order and told the players what to do with it, such as run.
 * What is then done to it without dice follows from that roll. An owed check needs no cause,
 * since the rules set it aside if it is no longer owed.
 */
export function likelyCause(
  recent: ActionRecord[],
  state: State,
  type: ActionType,
  unit: string | undefined,
): ActionRecord | undefined {
  const status = state.units.find(({ id }) => id === unit)?.status;
  const owed = state.owed.some((check) => check.unit === unit && check.do === type.name);
  if (!unit || !status || status === "good" || owed || type.name === "note") return undefined;
  if (type.steps.length > 0) return undefined;
  const [last] = possibleCauses(recent, [unit]);
  return last?.notes.some((note) => note.unit === unit) ? last : undefined;
}
