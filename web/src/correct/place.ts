// A place in play order, as the API names one.
import { get, path } from "../api/client";
import type { ActionRecord, State } from "../api/types";

/** Next to an action, given by its id. */
export type Place = { before: string } | { after: string };

/** The battle that an action entered there would find. */
export async function stateAt(base: string, place: Place, signal: AbortSignal): Promise<State> {
  if ("after" in place) return get(`${base}/state`, { query: { at: place.after }, signal });
  const next = await get<ActionRecord>(base + path`/actions/${place.before}`, { signal });
  return get(`${base}/state`, { query: { place: next.place - 1 }, signal });
}
