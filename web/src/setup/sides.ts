// Taking a side out of a game that it has brought nothing to.
import { getAll } from "../api/client";
import type { ActionRecord, State } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";

export function unusedSides({ turn, sides, units, leaders, brigades }: State): string[] {
  const used = new Set([...units, ...leaders, ...brigades].map(({ side }) => side));
  return turn > 0 ? [] : sides.map(({ id }) => id).filter((id) => !used.has(id));
}

export async function removeSides(screen: GameScreenProps, sides: string[]): Promise<void> {
  if (sides.length === 0) return;
  const setUp = await getAll<ActionRecord>(`${screen.base}/timeline`, { query: { turn: 0 } });
  for (const { id, standing, fields } of setUp) {
    if (standing === "played" && fields?.do === "side" && sides.includes(String(fields.id)))
      await screen.write(`/actions/${id}/retract`, { why: "It has no forces" });
  }
}

/** The sides that an import brought take the place of as many that are still empty. */
export function replacedSides(before: State, after: State): string[] {
  const added = after.sides.length - before.sides.length;
  return added > 0 ? unusedSides(after).slice(-added) : [];
}
