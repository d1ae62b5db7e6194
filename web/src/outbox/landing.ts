// What becomes of the queue when the server has taken an entry.
import type { ChangeWithState } from "../api/types";
import {
  asksServerToRoll,
  isDeclaration,
  isWaiting,
  type News,
  type OutboxEntry,
  outcomeOf,
} from "./entry";

function newsOf(entry: OutboxEntry, change: ChangeWithState): News | undefined {
  const { action, state } = change;
  if (change.merged) return { merged: true };
  const news: News = {};
  if (
    entry.played &&
    !entry.place &&
    (action.turn !== state.turn || action.phase !== state.phase)
  ) {
    news.lateIn = action.turn;
    news.flagged = change.changed
      .filter(({ flagged_by }) => flagged_by)
      .map(({ id, headline }) => ({ id, headline }));
  }
  // The device could not know the server's dice, and said so by waiting for them.
  if (entry.expected && entry.expected !== outcomeOf(action) && !asksServerToRoll(entry)) {
    news.instead = outcomeOf(action);
  }
  return Object.keys(news).length > 0 ? news : undefined;
}

export function withLanded(
  entries: OutboxEntry[],
  key: string,
  change: ChangeWithState,
): OutboxEntry[] {
  const entry = entries.find((each) => each.key === key);
  if (!entry || entry.landed) return entries;
  const { id, branch, head, action } = change;
  const done: OutboxEntry = {
    ...entry,
    blob: undefined,
    inDoubt: false,
    discarded: undefined,
    landed: { id, branch, head, merged: !!change.merged, time: Date.now() },
    news: newsOf(entry, change),
  };

  // An entry that was made before this one showed on the screen was played where this one leads.
  const leads = isDeclaration(entry) && !entry.place;
  const played = { turn: action.turn, phase: action.phase, after: id };
  let following = leads;
  return entries.map((each) => {
    if (each === entry) return done;
    if (!isWaiting(each) || !(each.played ?? isDeclaration(each)) || each.place) return each;
    following &&= !!each.follows && (each.played?.turn ?? 0) <= played.turn;
    return following ? { ...each, played } : each;
  });
}
