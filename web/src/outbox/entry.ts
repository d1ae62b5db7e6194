// Something entered on this device, from the tap until a while after the server has taken it.
import type { Query } from "../api/client";
import type { ActionRecord, Fields } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import type { Place } from "../correct/place";

/** When a new action happened, as its scribe saw the game. */
export interface When {
  played?: { turn: number; phase: string; after: string };
  /** The screen did not yet show the entries ahead of it, which may have moved play on. */
  follows?: boolean;
}

export interface PendingWrite extends When {
  /** Under the branch: "/actions", or "/actions/a12/retract". Its reply must be a Change. */
  route: string;
  query?: Query;
  body?: Fields | { set: Fields; why?: string };
  /** A file to send in place of `body`. */
  blob?: Blob;
  /** Where a forgotten action goes. */
  place?: Place;
  /** In words, for the scribe. */
  title: string;
}

/** What the scribe should hear of how an entry landed. */
export interface News {
  /** Play had moved on, so it went back to this turn. */
  lateIn?: number;
  /** The later actions that then came out differently. */
  flagged?: Pick<ActionRecord, "id" | "headline">[];
  /** Another device had done the same, so nothing was entered. */
  merged?: boolean;
  /** It was not sent, since the entry that it would change was merged with another device's. */
  dropped?: boolean;
  /** The server's result, if that is not the one `expected`. */
  instead?: string;
}

export interface Landed {
  /** Of the action that it was about. */
  id: string;
  branch: string;
  head: number;
  merged: boolean;
  time: number;
}

export interface OutboxEntry extends PendingWrite {
  /** Its Idempotency-Key: the server takes it once however often it is sent. */
  key: string;
  /** Stands for its action's id until the server has given one. See handles.ts. */
  handle: string;
  order: number;
  game: string;
  /** The branch that its scribe was looking at. */
  branch: string;
  /** It is meant for the line in play, even if that is another branch by the time it is sent. */
  follow: boolean;
  /** Release 0.1.0 noted no turn, but only the log position up to which the scribe had seen. */
  seen?: number;
  /** The result that this device worked out. */
  expected?: string;
  /** It was sent and no answer came, so the server may have it. */
  inDoubt?: boolean;
  /** It was refused, and waits for its scribe to decide. */
  hold?: { reason: string; status?: number };
  /** When its scribe gave it up. */
  discarded?: number;
  landed?: Landed;
  /** Until the scribe has read it. */
  news?: News;
}

export function isWaiting({ landed, discarded }: OutboxEntry): boolean {
  return !landed && !discarded;
}

/** Whether it is a new action, as opposed to a change to an old one. */
export function isDeclaration(entry: PendingWrite): boolean {
  return entry.route === "/actions";
}

export function asksServerToRoll({ body }: PendingWrite): boolean {
  return !!body && "source" in body && body.source === "server";
}

export function playedNow({ state, outbox, applied }: GameScreenProps): When {
  return {
    played: { turn: state.turn, phase: state.phase, after: state.last },
    follows: outbox.entries.value.some(({ key }) => !applied.has(key)),
  };
}

/** The query that says where an entry goes. */
export function placeQuery({ place, played }: Pick<PendingWrite, "place" | "played">): Query {
  if (place || !played) return { ...place };
  return { played_turn: played.turn, played_phase: played.phase, played_after: played.after };
}

/** How an action came out, in words. */
export function outcomeOf({ text, results, warnings }: ActionRecord): string {
  return [text, ...results, ...warnings.map((warning) => warning.text)].join(". ");
}
