// One game's entries, in IndexedDB, where every tab of the browser shares them.
//
// Each change reads and writes in one transaction, so tabs cannot overwrite each other's. If the
// browser refuses to store a change, it is kept in memory and tried again with the next.
import { database } from "../api/database";
import { Watched } from "../api/watched";
import type { OutboxEntry } from "./entry";

/** Gives back the same object for an entry that it leaves alone. It may be called twice. */
type Change = (entries: OutboxEntry[]) => OutboxEntry[];

const stores = new Map<string, EntryStore>();

export class EntryStore {
  /** In the order in which they are sent. */
  readonly entries = new Watched<OutboxEntry[]>([]);
  /** False while a reload would lose something. */
  readonly durable = new Watched(true);

  private readonly unstored = new Map<string, OutboxEntry>();
  private readonly otherTabs: BroadcastChannel;
  private last = Promise.resolve();

  static of(game: string): EntryStore {
    const store = stores.get(game) ?? new EntryStore(game);
    stores.set(game, store);
    return store;
  }

  /** Of every game that has entries in this browser, each brought up to date. */
  static async all(): Promise<EntryStore[]> {
    const stored = await database()
      .then((opened) => opened.getAll("outbox"))
      .catch(() => []);
    for (const { game } of stored) EntryStore.of(game);
    await Promise.all([...stores.values()].map((store) => store.refresh()));
    return [...stores.values()];
  }

  private constructor(private readonly game: string) {
    this.otherTabs = new BroadcastChannel(`adjutant.outbox.${game}`);
    this.otherTabs.onmessage = () => void this.refresh();
  }

  /** It shows at once, and is stored a moment later. */
  put(entry: OutboxEntry): void {
    this.unstored.set(entry.key, entry);
    this.entries.set(this.withUnstored(this.entries.value));
    void this.refresh();
  }

  /** Takes in entries that were kept elsewhere, but for those that it has already. */
  async adopt(entries: OutboxEntry[]): Promise<void> {
    await this.refresh();
    const known = new Set(this.entries.value.map(({ key }) => key));
    for (const entry of entries) if (!known.has(entry.key)) this.unstored.set(entry.key, entry);
    await this.refresh();
  }

  refresh(): Promise<void> {
    return this.change((entries) => entries);
  }

  update(key: string, change: (entry: OutboxEntry) => OutboxEntry): Promise<void> {
    return this.change((all) => all.map((entry) => (entry.key === key ? change(entry) : entry)));
  }

  /** Never rejects. */
  change(change: Change): Promise<void> {
    this.last = this.last.then(() => this.store(change).catch(() => this.remember(change)));
    return this.last;
  }

  private async store(change: Change): Promise<void> {
    const durability = this.unstored.size > 0 ? "strict" : "default";
    const transaction = (await database()).transaction("outbox", "readwrite", { durability });
    // A failure also rejects the request at fault, which is the one that reports it.
    transaction.done.catch(() => undefined);
    const { store } = transaction;
    const before = await store.index("game").getAll(this.game);
    const taken = new Set(this.unstored.values());
    const after = change(this.withUnstored(before));
    const old = new Set(before);
    const kept = new Set(after.map(({ key }) => key));
    const writes = [
      ...after.filter((entry) => !old.has(entry)).map((entry) => store.put(entry)),
      ...before.filter(({ key }) => !kept.has(key)).map(({ key }) => store.delete(key)),
    ];
    await Promise.all([...writes, transaction.done]);

    for (const [key, entry] of this.unstored) if (taken.has(entry)) this.unstored.delete(key);
    this.durable.set(true);
    this.entries.set(this.withUnstored(after));
    if (writes.length > 0) this.otherTabs.postMessage("changed");
  }

  private remember(change: Change): void {
    const before = new Set(this.entries.value);
    const after = change(this.entries.value);
    for (const entry of after) if (!before.has(entry)) this.unstored.set(entry.key, entry);
    this.durable.set(this.unstored.size === 0);
    this.entries.set(this.withUnstored(after));
  }

  private withUnstored(entries: OutboxEntry[]): OutboxEntry[] {
    return [
      ...entries.filter(({ key }) => !this.unstored.has(key)),
      ...this.unstored.values(),
    ].sort((a, b) => a.order - b.order || (a.key < b.key ? -1 : 1));
  }
}
