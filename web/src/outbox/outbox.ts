// The queue through which every entry at the table reaches the server: in order and exactly once,
// across lost connections, reloads and tabs.
//
// An entry leaves the queue only when the server has acknowledged it, or its scribe has discarded
// it after a failure. To undo a queued entry is to queue a retraction, so the record shows both.
// Two tabs may send the same entry, which its key makes harmless.
import { branchPath, get, newKey, Refusal, write } from "../api/client";
import type { Change, ChangeWithState, State } from "../api/types";
import { Watched } from "../api/watched";
import {
  isDeclaration,
  isWaiting,
  type Landed,
  type OutboxEntry,
  type PendingWrite,
} from "./entry";
import { EntryStore } from "./entry_store";
import { entryHandle, handlesIn, newHandle, requestFor } from "./handles";
import { withLanded } from "./landing";
import { takeOverOldQueue } from "./old_queue";

const RETRY_DELAY = 2000;
const TIMEOUT = 10_000;
const UPLOAD_TIMEOUT = 120_000;
const HOUR = 3_600_000;
const LANDED_KEPT = HOUR;
const DISCARDED_KEPT = 24 * HOUR;
/** Timed out, and too many requests. */
const WORTH_RETRYING = [408, 429];
const SERVER_ERROR = 500;

/** Nothing goes while an entry is left that may refer to it. */
function withoutExpired(entries: OutboxEntry[]): OutboxEntry[] {
  const now = Date.now();
  const kept = entries.filter(({ discarded }) => !discarded || now - discarded < DISCARDED_KEPT);
  if (kept.some(({ landed }) => !landed)) return kept;
  return kept.filter(({ landed, news }) => news ?? now - (landed?.time ?? now) < LANDED_KEPT);
}

export class Outbox {
  /** Those that are still to be sent. */
  readonly entries = new Watched<OutboxEntry[]>([]);
  /** With those that have lately landed or been discarded. */
  readonly all = new Watched<OutboxEntry[]>([]);
  /** Why the last attempt must be made again: no answer, or an error of the server's own. */
  readonly stalled = new Watched<Error | undefined>(undefined);
  /** The reply to the latest entry that this tab saw acknowledged. */
  readonly acknowledged = new Watched<{ key: string; change: Change } | undefined>(undefined);
  /** False if the browser refuses to store the queue, so that a reload would lose it. */
  readonly durable: Watched<boolean>;

  private readonly store: EntryStore;
  private open = false;
  private sending = false;
  private retry?: number;

  constructor(
    private readonly game: string,
    private readonly branch: string,
    /** Whether the screen follows the line in play. If so, it also sends what was queued for the
     * line in play before that moved to this branch. */
    private readonly following: boolean,
    private readonly onState: (state: State) => void,
  ) {
    this.store = EntryStore.of(game);
    this.durable = this.store.durable;
  }

  /** Returns a function that stops it. */
  start(): () => void {
    this.open = true;
    const unwatch = this.store.entries.watch(() => {
      this.show();
      if (!this.stalled.value || this.entries.value.length === 0) this.flush();
    });
    addEventListener("online", this.flush);
    void takeOverOldQueue(this.game, this.store).then(() => this.store.change(withoutExpired));
    return () => {
      this.open = false;
      unwatch();
      removeEventListener("online", this.flush);
      clearTimeout(this.retry);
    };
  }

  /** With `inPlaceOf`, it takes over a held entry's place in the queue and in play. */
  add(pending: PendingWrite, inPlaceOf?: OutboxEntry): void {
    const { key, handle, order } = inPlaceOf ?? {
      key: newKey(),
      handle: newHandle(),
      // Tabs share a clock, and may not yet have heard of each other's entries.
      order: Math.max(Date.now(), (this.store.entries.value.at(-1)?.order ?? 0) + 1),
    };
    const { game, branch, following: follow } = this;
    this.store.put({ ...pending, key, handle, order, game, branch, follow });
  }

  /** It stays in sight for a day, and `resend` brings it back. */
  discard({ key }: OutboxEntry): void {
    const discarded = Date.now();
    void this.store.update(key, (entry) => (entry.landed ? entry : { ...entry, discarded }));
  }

  /** Tries a held or discarded entry again, with any changes. */
  resend({ key }: OutboxEntry, changes: Partial<OutboxEntry> = {}): void {
    const again = { ...changes, hold: undefined, discarded: undefined };
    void this.store.update(key, (entry) => ({ ...entry, ...again }));
  }

  /** Notes the result that the scribe was first shown. */
  expect({ key }: OutboxEntry, expected: string): void {
    void this.store.update(key, (entry) => (entry.expected ? entry : { ...entry, expected }));
  }

  dismissNews(): void {
    const read = new Set(this.all.value.filter(({ news }) => news).map(({ key }) => key));
    void this.store.change((entries) =>
      entries.map((entry) => (read.has(entry.key) ? { ...entry, news: undefined } : entry)),
    );
  }

  /** Catches up with what other tabs have done. */
  refresh(): Promise<void> {
    return this.store.refresh();
  }

  /** Where the server put the entry that has this handle. */
  landed(handle: string): Landed | undefined {
    return this.store.entries.value.find((entry) => entry.handle === entryHandle(handle))?.landed;
  }

  readonly idOf = (handle: string): string | undefined => this.landed(handle)?.id;

  /** A key for an action's element that outlasts its change from a handle to an id. */
  steadyKey(id: string): string {
    const entered = this.all.value.find(
      (entry) => isDeclaration(entry) && entry.landed?.id === id && !entry.landed.merged,
    );
    return entered?.handle ?? id;
  }

  readonly flush = (): void => {
    if (!this.sending) void this.sendAll();
  };

  private show(): void {
    this.all.set(this.store.entries.value.filter((entry) => this.isOurs(entry)));
    this.entries.set(this.all.value.filter(isWaiting));
  }

  private isOurs({ branch, follow }: OutboxEntry): boolean {
    return branch === this.branch || (follow && this.following);
  }

  /** A held entry blocks the later ones, which may depend on it. */
  private next(entries = this.store.entries.value): OutboxEntry | undefined {
    const first = entries.find((entry) => this.isOurs(entry) && isWaiting(entry));
    return this.open && !first?.hold ? first : undefined;
  }

  private async sendAll(): Promise<void> {
    this.sending = true;
    clearTimeout(this.retry);
    try {
      while (this.next()) {
        await this.store.change((entries) => {
          const next = this.next(entries);
          return entries.map((each) =>
            each === next && !each.inDoubt ? { ...each, inDoubt: true } : each,
          );
        });
        const next = this.next();
        if (next?.inDoubt) await this.deliver(next);
        this.stalled.set(undefined);
      }
      this.stalled.set(undefined);
    } catch (thrown) {
      this.stalled.set(thrown as Error);
      this.retry = setTimeout(this.flush, RETRY_DELAY);
    }
    this.sending = false;
  }

  /** Throws if it should be tried again later. */
  private async deliver(entry: OutboxEntry): Promise<void> {
    const settle = (changes: Partial<OutboxEntry>): Promise<void> =>
      this.store.update(entry.key, (now) =>
        now.landed ? now : { ...now, inDoubt: false, ...changes },
      );

    const [subject] = handlesIn(entry.route);
    const landed = subject ? this.landed(subject) : undefined;
    // The action is another scribe's, which this scribe never meant to undo or change.
    if (landed?.merged) return settle({ landed, news: { dropped: true } });
    if (subject && !landed) return settle({ discarded: Date.now() });
    if (handlesIn([entry.body, entry.place, entry.query]).some((handle) => !this.idOf(handle))) {
      return settle({ hold: { reason: "It refers to an entry that was discarded" } });
    }

    try {
      const placed = await this.withTurn(entry);
      const change = await this.send(placed);
      if (change.branch === this.branch) {
        this.acknowledged.set({ key: entry.key, change });
        this.onState(change.state);
      }
      await this.store.change((entries) => withLanded(entries, entry.key, change));
    } catch (thrown) {
      if (!(thrown instanceof Refusal)) throw thrown;
      if (thrown.status >= SERVER_ERROR || WORTH_RETRYING.includes(thrown.status)) throw thrown;
      await settle({ hold: { reason: thrown.message, status: thrown.status } });
    }
  }

  /** Finds when an entry from release 0.1.0 was played. */
  private async withTurn(entry: OutboxEntry): Promise<OutboxEntry> {
    if (entry.played || entry.seen === undefined || !isDeclaration(entry)) return entry;
    const options = { query: { as_of: entry.seen }, timeout: TIMEOUT, direct: true };
    const then = await get<State>(`${branchPath(this.game, entry.branch)}/state`, options);
    const played = { turn: then.turn, phase: then.phase, after: then.last };
    await this.store.update(entry.key, (now) => ({ ...now, played }));
    return { ...entry, played };
  }

  private send(entry: OutboxEntry): Promise<ChangeWithState> {
    const { route, query, body } = requestFor(entry, this.idOf);
    const { blob } = entry;
    // An id means its action only on the branch where that landed.
    const named = handlesIn([entry.route, entry.body, entry.place, entry.query]).at(-1);
    const branch = (named && this.landed(named)?.branch) ?? entry.branch;
    return write(branchPath(this.game, branch) + route, blob ?? body, {
      headers: { "Idempotency-Key": entry.key, ...(blob && { "Content-Type": blob.type }) },
      query: { ...query, follow: entry.follow },
      timeout: blob ? UPLOAD_TIMEOUT : TIMEOUT,
    });
  }
}
