// What this browser has kept of the server's replies, so that a game opens without them.
// Keeping is a convenience: if the browser refuses, nothing is kept and nothing is found.
import { Unreachable } from "../api/client";
import { database } from "../api/database";
import { readStored, writeStored } from "../api/storage";
import type { BranchLog } from "../api/types";
import { hasServer } from "../app/edition";

const COPIES_KEPT = 3;
/** How long a reply is waited for when an earlier one would do. */
const KEPT_REPLY_TIMEOUT = 4000;

function partsOf(copy: string): IDBKeyRange {
  return IDBKeyRange.bound([copy, 0], [copy, Infinity]);
}

function ignore(): undefined {
  return undefined;
}

export async function keptReply<T>(name: string): Promise<T | undefined> {
  const found = database().then((kept) => kept.get("replies", name));
  return (await found.catch(ignore)) as T | undefined;
}

export function keepReply(name: string, reply: unknown): void {
  database()
    .then((kept) => kept.put("replies", reply, name))
    .catch(ignore);
}

/**
 * What `load` gives. If the server is slow or out of reach, and there is `nothingToShow`
 * meanwhile, it is what `load` gave last time.
 */
export async function orKept<T>(
  name: string,
  load: () => Promise<T>,
  nothingToShow = true,
): Promise<T> {
  const fresh = load();
  if (!hasServer) return fresh;
  fresh.then((reply) => keepReply(name, reply), ignore);
  if (!nothingToShow) return fresh;
  const late = new Promise<never>((_, reject) =>
    setTimeout(reject, KEPT_REPLY_TIMEOUT, new Unreachable()),
  );
  try {
    return await Promise.race([fresh, late]);
  } catch (thrown) {
    return (thrown instanceof Unreachable ? await keptReply<T>(name) : undefined) ?? fresh;
  }
}

/** Also drops all but the copies that were opened last. */
export async function keptLog(copy: string): Promise<BranchLog[]> {
  const copies = [copy, ...readStored<string[]>("copies", []).filter((other) => other !== copy)];
  writeStored("copies", copies.slice(0, COPIES_KEPT));
  try {
    const kept = await database();
    for (const old of copies.slice(COPIES_KEPT)) await kept.delete("logs", partsOf(old));
    return await kept.getAll("logs", partsOf(copy));
  } catch {
    return [];
  }
}

/** A part is kept only if it follows on from the last, since another tab may be adding to them. */
export function keepLog(copy: string, parts: BranchLog[]): void {
  async function keep(): Promise<void> {
    const { store, done } = (await database()).transaction("logs", "readwrite");
    done.catch(ignore);
    for (const part of parts.filter(({ after, head }) => head > after)) {
      if (part.after === 0) await store.delete(partsOf(copy));
      const last = await store.openCursor(partsOf(copy), "prev");
      if (part.after === (last?.value.head ?? 0)) await store.put(part, [copy, part.after]);
    }
  }
  keep().catch(ignore);
}

/** For signing out: whoever uses this browser next must not find another's secrets in it. */
export function forgetKept(): void {
  database()
    .then((kept) => Promise.all([kept.clear("logs"), kept.clear("replies")]))
    .catch(ignore);
}
