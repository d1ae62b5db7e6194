// What this browser keeps of a server's games, in IndexedDB.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";

import type { OutboxEntry } from "../outbox/entry";
import type { BranchLog } from "./types";

interface Schema extends DBSchema {
  outbox: { key: string; value: OutboxEntry; indexes: { game: string } };
  /** By the name of a local copy, and the position that each part follows. */
  logs: { key: [string, number]; value: BranchLog };
  replies: { key: string; value: unknown };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

/** Rejects if the browser refuses storage. */
export async function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>("adjutant-client", 1, {
    upgrade(created) {
      created.createObjectStore("outbox", { keyPath: "key" }).createIndex("game", "game");
      created.createObjectStore("logs");
      created.createObjectStore("replies");
    },
    // Safari closes the database of a page that has been in the background.
    terminated: () => (opened = undefined),
  });
  return opened;
}
