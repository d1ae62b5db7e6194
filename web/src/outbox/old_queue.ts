// Takes over the entries that release 0.1.0 left queued in localStorage.
import { branchPath, FIRST_BRANCH } from "../api/client";
import { keysUnder, readStored, removeStored } from "../api/storage";
import type { OutboxEntry } from "./entry";
import type { EntryStore } from "./entry_store";
import { newHandle } from "./handles";

interface OldEntry extends Pick<OutboxEntry, "route" | "body" | "title" | "key" | "order"> {
  seen: number;
  inDoubt?: boolean;
  /** The scribe undid it while it was in doubt. */
  undone?: boolean;
}

/** One that was held for a conflict or a refusal is simply tried again. */
function converted(game: string, storageKeys: string[]): OutboxEntry[] {
  const queue = storageKeys
    .flatMap((storageKey) => {
      const old = readStored<OldEntry | undefined>(storageKey, undefined);
      return old ? { old, branch: decodeURIComponent(storageKey.split("/").at(-2) ?? "") } : [];
    })
    .sort((a, b) => a.old.order - b.old.order);

  return queue.flatMap(({ old, branch }, index) => {
    const { route, body, title, key, order, seen, inDoubt } = old;
    const follows = seen <= (queue[index - 1]?.old.seen ?? -1);
    const handle = newHandle();
    const where = { game, branch, follow: branch === FIRST_BRANCH };
    const entry = { ...where, route, body, title, key, handle, order, seen, follows, inDoubt };
    const undo = {
      ...where,
      route: `/actions/${handle}/retract`,
      title: `Undo: ${title}`,
      key: `${key}-undo`,
      handle: newHandle(),
      order: order + 0.5,
    };
    return old.undone ? [entry, undo] : [entry];
  });
}

export async function takeOverOldQueue(game: string, store: EntryStore): Promise<void> {
  const keys = keysUnder(`outbox${branchPath(game, "")}`);
  const old = converted(game, keys);
  // Another tab may have got there first.
  await store.change((entries) => [
    ...entries,
    ...old.filter(({ key }) => !entries.some((entry) => entry.key === key)),
  ]);
  if (!store.durable.value) return;
  for (const key of [...keys, ...keysUnder(`written${branchPath(game, "")}`)]) removeStored(key);
}
