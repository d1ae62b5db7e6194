// The queue through which every entry at the table reaches the server: in order and exactly once,
// across lost connections and reloads.
//
// Each entry is sent on condition that the log is as its scribe saw it. If it is not, the entry
// goes ahead unless the news concerns it. An entry leaves the queue only when the server has
// acknowledged it or its scribe has discarded it.
import { newKey, path, PRECONDITION_FAILED, Refusal, write } from "../api/client";
import { forget, keysUnder, recall, remember } from "../api/storage";
import type { Change, State } from "../api/types";
import { Watched } from "../api/watched";
import { findClashes } from "./clashes";
import type { Errand, OutboxEntry } from "./entry";

/** The log positions after `from`, up to `to`, that one of this device's entries filled. */
interface Span {
  from: number;
  to: number;
}

const PAUSE_AFTER_FAILURE = 2000;
const PATIENCE = 15_000;
const SPANS_KEPT = 500;
/** Timed out, too many requests, and a server or proxy that is not ready. */
const WORTH_RETRYING = [408, 429, 502, 503, 504];
const SERVER_ERROR = 500;

export class Outbox {
  readonly entries = new Watched<OutboxEntry[]>([]);
  /** The last attempt got no answer. */
  readonly stalled = new Watched(false);
  /** False if the browser refuses to store the queue, so that a reload would lose it. */
  readonly durable = new Watched(true);
  /** The reply to the latest entry that was acknowledged. */
  readonly acknowledged = new Watched<Change | undefined>(undefined);

  private open = false;
  private sending = false;
  private retry?: number;

  constructor(
    private readonly base: string,
    private readonly onState: (state: State) => void,
  ) {}

  /** Returns the way to stop. */
  start(): () => void {
    this.open = true;
    const stop = new AbortController();
    // Another tab of this browser may be sending the same entries.
    addEventListener("storage", this.flush, { signal: stop.signal });
    addEventListener("online", this.flush, { signal: stop.signal });
    this.flush();
    return () => {
      this.open = false;
      stop.abort();
      clearTimeout(this.retry);
    };
  }

  /** With `inPlaceOf`, it takes over a held entry's place in the queue. */
  add(errand: Errand, inPlaceOf?: OutboxEntry): void {
    const order = inPlaceOf?.order ?? (this.entries.value.at(-1)?.order ?? 0) + 1;
    this.store({ ...errand, key: newKey(), order });
    if (inPlaceOf) this.remove(inPlaceOf);
    this.flush();
  }

  /** One that the server may already have is delivered first, and then undone there. */
  discard(entry: OutboxEntry): void {
    const current = this.stored(entry.key);
    if (current?.inDoubt && !current.hold) this.store({ ...current, undone: true });
    else this.remove(entry);
    this.flush();
  }

  /** Sends a held entry after all. */
  insist({ hold, ...entry }: OutboxEntry): void {
    this.store({ ...entry, seen: hold?.kind === "conflict" ? hold.head : entry.seen });
    this.flush();
  }

  readonly flush = (): void => {
    this.load();
    if (!this.sending) void this.sendAll();
  };

  private async sendAll(): Promise<void> {
    this.sending = true;
    clearTimeout(this.retry);
    try {
      for (let next = this.next(); next; next = this.next()) {
        await this.deliver(next);
        this.stalled.set(false);
      }
    } catch {
      this.stalled.set(true);
      this.retry = setTimeout(this.flush, PAUSE_AFTER_FAILURE);
    }
    this.sending = false;
  }

  /** A held entry holds up those behind it, which may rest on it. */
  private next(): OutboxEntry | undefined {
    const [first] = this.entries.value;
    return this.open && !first?.hold ? first : undefined;
  }

  /** Throws if it should be tried again later. */
  private async deliver(entry: OutboxEntry): Promise<void> {
    const head = this.pastOurs(entry.seen);
    const headers = { "Idempotency-Key": entry.key, "If-Match": `"${head}"` };
    this.update(entry, { inDoubt: true, seen: head });
    try {
      const options = { headers, patience: PATIENCE };
      this.acknowledge(entry, head, await write(this.base + entry.route, entry.body, options));
    } catch (thrown) {
      if (!(thrown instanceof Refusal) || WORTH_RETRYING.includes(thrown.status)) throw thrown;
      await this.takeRefusal(entry, thrown);
    }
  }

  private acknowledge(entry: OutboxEntry, head: number, change: Change): void {
    remember(this.spansKey, [...this.spans(), { from: head, to: change.head }].slice(-SPANS_KEPT));
    if (this.stored(entry.key)?.undone) {
      this.store({
        key: `${entry.key}-undo`,
        order: entry.order,
        route: path`/actions/${change.id}/retract`,
        body: {},
        title: `Undo: ${entry.title}`,
        concerns: [],
        seen: change.head,
      });
    }
    this.acknowledged.set(change);
    this.onState(change.state);
    this.remove(entry);
  }

  private async takeRefusal(entry: OutboxEntry, refusal: Refusal): Promise<void> {
    if (refusal.status < SERVER_ERROR && this.stored(entry.key)?.undone) {
      this.remove(entry);
    } else if (refusal.status === PRECONDITION_FAILED) {
      this.update(entry, { inDoubt: false });
      const { clashes, head } = await findClashes(this.base, entry, (at) => this.isOurs(at));
      const hold = { kind: "conflict", clashes, head } as const;
      this.update(entry, clashes.length > 0 ? { hold } : { seen: head });
    } else {
      this.update(entry, { hold: { kind: "refused", reason: refusal.message } });
    }
  }

  private get spansKey(): string {
    return `written${this.base}`;
  }

  private spans(): Span[] {
    return recall<Span[]>(this.spansKey, []);
  }

  private isOurs(position: number): boolean {
    return this.spans().some(({ from, to }) => from < position && position <= to);
  }

  /** A scribe has seen whatever they entered themselves. */
  private pastOurs(seen: number): number {
    return this.spans().reduce((head, { from, to }) => (from === head ? to : head), seen);
  }

  // Each entry is stored by itself, so that two tabs cannot overwrite each other's.
  private keyOf(key: string): string {
    return `outbox${this.base}/${key}`;
  }

  private stored(key: string): OutboxEntry | undefined {
    return recall<OutboxEntry | undefined>(this.keyOf(key), undefined);
  }

  private store(entry: OutboxEntry): void {
    this.durable.set(remember(this.keyOf(entry.key), entry));
    this.load();
  }

  private update({ key }: OutboxEntry, changes: Partial<OutboxEntry>): void {
    const current = this.stored(key);
    if (current) this.store({ ...current, ...changes });
    else this.load();
  }

  private remove({ key }: OutboxEntry): void {
    forget(this.keyOf(key));
    this.load();
  }

  private load(): void {
    const entries = keysUnder(this.keyOf("")).flatMap((key) => recall<OutboxEntry | []>(key, []));
    this.entries.set(entries.sort((a, b) => a.order - b.order));
  }
}
