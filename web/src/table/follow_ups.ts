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
 * A melee follows from the charge that left it owed. Any other owed check needs no cause, since
 * the rules set it aside if it is no longer owed.
 *
 * Or a roll left the unit out of good order and told the players what to do with it, such as run.
 * What is then done to it without dice follows from that roll.
 */
export function likelyCause(
  recent: ActionRecord[],
  state: State,
  type: ActionType,
  unit: string | undefined,
): ActionRecord | undefined {
  if (!unit) return undefined;
  const owed = state.owed.find((check) => check.unit === unit && check.do === type.name);
  if (owed) {
    const causes = involving(recent, [unit]).filter(
      ({ fields }) => fields?.do === owed.cause && fields.unit === unit,
    );
    return owed.target ? causes.at(-1) : undefined;
  }
  const status = state.units.find(({ id }) => id === unit)?.status;
  if (!status || status === "good" || type.name === "note" || type.steps.length > 0)
    return undefined;
  const [last] = possibleCauses(recent, [unit]);
  return last?.notes.some((note) => note.unit === unit) ? last : undefined;
}
