// The games that this browser keeps, in IndexedDB: each as the list of changes made to it.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";

import type { BranchLog, Game } from "../api/types";

/** How far the line in play has got. */
export interface Mark {
  line: string;
  head: number;
}

export interface StoredGame {
  game: Game;
  changes: number;
  now: Mark;
  /** When it was last saved as a file, or opened from one. */
  saved?: Mark;
}

/** The reply to a write, for a retry from another tab or after a reload. */
export interface StoredReply {
  key: string;
  status: number;
  body: string;
}

interface Schema extends DBSchema {
  games: { key: string; value: StoredGame };
  changes: { key: [string, number]; value: BranchLog[] };
  replies: { key: number; value: StoredReply; indexes: { key: string } };
}

const REPLIES_KEPT = 200;

let opened: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>("adjutant-games", 1, {
    upgrade(created) {
      created.createObjectStore("games", { keyPath: "game.id" });
      created.createObjectStore("changes");
      created.createObjectStore("replies", { autoIncrement: true }).createIndex("key", "key");
    },
    // Safari closes the database of a page that has been in the background.
    terminated: () => (opened = undefined),
  });
  return opened;
}

export async function readGames(): Promise<StoredGame[]> {
  return (await database()).getAll("games");
}

export async function readReply(key: string): Promise<StoredReply | undefined> {
  return (await database()).getFromIndex("replies", "key", key);
}

/** The changes in (after, upto], as one log for each branch, parents first. */
export async function readChanges(id: string, after: number, upto: number): Promise<BranchLog[]> {
  const range = IDBKeyRange.bound([id, after + 1], [id, upto]);
  const branches = new Map<string, BranchLog>();
  for (const log of (await (await database()).getAll("changes", range)).flat()) {
    const { after: start, events } = branches.get(log.branch.name) ?? { ...log, events: [] };
    events.push(...log.events);
    branches.set(log.branch.name, { ...log, after: start, events });
  }
  return [...branches.values()];
}

/** Says false, and stores nothing, unless the game has had just `after` changes. */
export async function addChange(
  game: Game,
  after: number,
  logs: BranchLog[],
  reply?: StoredReply,
): Promise<boolean> {
  const stores = ["games", "changes", "replies"] as const;
  const change = (await database()).transaction(stores, "readwrite", { durability: "strict" });

  async function write(): Promise<boolean> {
    const stored = await change.objectStore("games").get(game.id);
    if ((stored?.changes ?? 0) !== after) return false;
    const head = Math.max(...logs.map((log) => (log.branch.name === game.line ? log.head : 0)));
    const now = { line: game.line, head };
    await change.objectStore("games").put({ ...stored, game, changes: after + 1, now });
    await change.objectStore("changes").add(logs, [game.id, after + 1]);
    if (reply) {
      const number = await change.objectStore("replies").add(reply);
      await change.objectStore("replies").delete(IDBKeyRange.upperBound(number - REPLIES_KEPT));
    }
    return true;
  }
  const [written] = await Promise.all([write(), change.done]);
  return written;
}

export async function markSaved(id: string, saved: Mark): Promise<void> {
  const { store, done } = (await database()).transaction("games", "readwrite");
  const stored = await store.get(id);
  await Promise.all([stored && store.put({ ...stored, saved }), done]);
}

export async function removeGame(id: string): Promise<void> {
  const change = (await database()).transaction(["games", "changes"], "readwrite");
  await Promise.all([
    change.objectStore("games").delete(id),
    change.objectStore("changes").delete(IDBKeyRange.bound([id, 0], [id, Infinity])),
    change.done,
  ]);
}
