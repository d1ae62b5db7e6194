// Names for actions that have no id yet.
//
// Only the server gives ids, and another phone may take the next one. So the screens know a queued
// action by a handle, which they use like an id: in routes, `because` and places. Each is replaced
// just before a request goes to the engine or the server, by the id that the action has there.
import { newKey, type Query } from "../api/client";
import { type OutboxEntry, placeQuery } from "./entry";

/** The id of the action, if it has one. */
export type IdOf = (handle: string) => string | undefined;

/** With a suffix, it names an action that came with the entry, such as a borrowed chart cell. */
const HANDLE = /\bq[0-9a-f]{32}(\.a\d+)?\b/g;

export function newHandle(): string {
  return `q${newKey()}`;
}

export function sideEffectHandle(handle: string, id: string): string {
  return `${handle}.${id}`;
}

/** The handle of the entry that the action came with. */
export function entryHandle(handle: string): string {
  return handle.split(".")[0] ?? handle;
}

export function handlesIn(value: unknown): string[] {
  return JSON.stringify(value ?? null).match(HANDLE) ?? [];
}

/** A handle that has no id is left as it is. */
export function withIds<T>(value: T, idOf: IdOf): T {
  if (value === undefined) return value;
  return JSON.parse(JSON.stringify(value).replace(HANDLE, (handle) => idOf(handle) ?? handle)) as T;
}

export function requestFor(
  entry: OutboxEntry,
  idOf: IdOf,
): { route: string; query: Query; body: unknown } {
  const { route, query, body = {}, place, played } = entry;
  const after = withIds(played?.after ?? "", idOf);
  // It only tells apart two visits to a phase, so the entry can do without it.
  const known = played && { ...played, after: handlesIn(after).length > 0 ? "" : after };
  return withIds(
    { route, body, query: { ...query, ...placeQuery({ place, played: known }) } },
    idOf,
  );
}
