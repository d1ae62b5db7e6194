// The API's types. scripts/api-types.js generates them from schemas/openapi/. This file only gives
// plainer names to a few, whose published names must stay as they are.
import type { Change, operations, Play, State, Throw } from "../../generated/openapi";

export type * from "../../generated/openapi";
export type {
  Play as ActionRecord,
  Deed as AuditEntry,
  Event as LogEvent,
  Me as Membership,
  Checkpoint as SignedCheckpoint,
  Muster as Strength,
  Fate as UnitOutcome,
} from "../../generated/openapi";

/** The body of an operation's 200 reply, for those whose schema has no name of its own. */
export type Reply<Name extends keyof operations> = operations[Name]["responses"] extends {
  200: { content: { "application/json": infer Body } };
}
  ? Body
  : never;

/** One page of any list. */
export type Page<Item> = Omit<Reply<"listGames">, "items"> & { items: Item[] };

/** The reply to a preview, or to a write that asks for the state. */
export type ChangeWithState = Change & { state: State };

/** How a roll is read: by its successes, its total or its faces. */
export type Reading = Throw["reading"];

/** What the reader may do to an action. */
export type Permission = NonNullable<Play["may"]>[number];
