// Something entered on this device that the server has not yet acknowledged.
import type { Fields } from "../api/types";

export interface Errand {
  /** Under the branch: "/actions", or "/actions/a12/retract". */
  route: string;
  body: Fields | { set: Fields; why: string };
  /** In words, for the scribe. */
  title: string;
  /** The units and the action that it concerns. Another scribe's entry about one is a conflict. */
  concerns: string[];
  /** The log position up to which the scribe had seen the game. */
  seen: number;
}

/** Why an entry waits for its scribe to decide. */
export type Hold =
  { kind: "conflict"; clashes: string[]; head: number } | { kind: "refused"; reason: string };

export interface OutboxEntry extends Errand {
  /** Its Idempotency-Key, which never changes: the server takes it once however often it is sent. */
  key: string;
  order: number;
  /** It was sent and no answer came, so the server may have it. */
  inDoubt?: boolean;
  /** The scribe undid it while it was in doubt. */
  undone?: boolean;
  hold?: Hold;
}

/** Among an entry's concerns, these stand for the turn and the phase that it was made in. */
export const THE_TURN = "the turn";
export const THE_PHASE = "the phase";
