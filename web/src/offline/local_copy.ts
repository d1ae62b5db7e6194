// A branch as its reader may see it, kept in the engine with this device's queued entries on top.
//
// It answers the table's reads and previews, with or without a connection, so nothing ever waits
// for the Wi-Fi. It decides nothing: whatever the server's log comes to say replaces its results.
import {
  branchPath,
  type Detour,
  get,
  getAll,
  path,
  Refusal,
  UNAUTHORIZED,
  Unreachable,
} from "../api/client";
import type { BranchLog, Cells, Change, Game, LogEvent, Membership, State } from "../api/types";
import { Watched } from "../api/watched";
import { engine } from "../engine/engine";
import { readLog } from "../engine/logs";
import { type OutboxEntry, outcomeOf } from "../outbox/entry";
import type { Outbox } from "../outbox/outbox";
import { keepLog, keepReply, keptLog, keptReply } from "./kept";
import { Overlay } from "./overlay";

export interface LocalView {
  state: State;
  /** By key: the entries that `state` takes account of, with what each came to. */
  applied: ReadonlyMap<string, Change | undefined>;
  /** Counts its changes. The head would not do: the server's events may replace as many queued ones. */
  revision: number;
}

const RETRY_DELAY = 2000;
const FROM_SERVER = { via: "server", timeout: 10_000 } as const;
/** Another table may enter a cell during the evening. */
const CHARTS_MAX_AGE = 60_000;
/** A log in more parts than this is quicker to fetch again whole than to load next time. */
const MAX_PARTS = 200;
const READS = /^\/(state|offers|timeline|disputes|odds|actions\/[^/]+(\/odds)?)$/;

export class LocalCopy {
  /** Undefined until the engine has loaded and caught up with the server. */
  readonly view = new Watched<LocalView | undefined>(undefined);

  private readonly base: string;
  private readonly name: string;
  /** How much of the server's log the engine holds, and the state that this gives. */
  private confirmed?: State;
  private overlay?: Overlay;
  private open = false;
  private syncing = false;
  private stale = false;
  private readAfresh = false;
  private compared = false;
  private chartsRead = 0;
  private revision = 0;
  private retry?: number;
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly game: Pick<Game, "id" | "system">,
    private readonly branch: string,
    private readonly member: Membership,
    private readonly outbox: Outbox,
    private readonly serverState: Watched<State | undefined>,
  ) {
    this.base = branchPath(game.id, branch);
    this.name = JSON.stringify([this.base, member.name, member.role, member.side]);
  }

  /** Returns a function that stops it. */
  start(): () => void {
    this.open = true;
    let waiting = 0;
    const watches = [
      this.serverState.watch(this.sync),
      this.outbox.all.watch(() => {
        this.inTurn(() => this.applyQueue()).catch(this.sync);
        // An entry in doubt may have been holding the log back.
        const before = waiting;
        waiting = this.outbox.all.value.filter(
          ({ inDoubt, discarded }) => inDoubt && !discarded,
        ).length;
        if (waiting < before) this.sync();
      }),
      engine.ready.watch(() => {
        if (!engine.ready.value) this.drop();
      }),
    ];
    this.sync();
    return () => {
      this.open = false;
      for (const unwatch of watches) unwatch();
      clearTimeout(this.retry);
      if (this.confirmed) engine.forget(this.game.id).catch(() => undefined);
      this.drop();
    };
  }

  /** Takes the branch's reads and previews, once it is ready. */
  readonly answer: Detour = (method, route, options, body) => {
    if (!this.view.value || !route.startsWith(`${this.base}/`)) return undefined;
    if ((method !== "GET" && method !== "POST") || typeof body === "object") return undefined;
    const rest = route.slice(this.base.length);
    if (!READS.test(rest) && !(options.query?.preview && rest.startsWith("/actions")))
      return undefined;
    return this.inTurn(async () => {
      if (!this.overlay || options.signal?.aborted) throw new Unreachable();
      return new Response(JSON.stringify(await this.overlay.ask(method, route, options, body)));
    });
  };

  /** However often it is called, one request is in flight at a time. */
  private readonly sync = (): void => {
    this.stale = true;
    if (!this.syncing) void this.syncWhileStale();
  };

  private async syncWhileStale(): Promise<void> {
    this.syncing = true;
    clearTimeout(this.retry);
    try {
      while (this.stale && this.open) {
        this.stale = false;
        if (!this.confirmed) await this.loadKept();
        await this.readCharts();
        await this.readNewEvents();
      }
    } catch (thrown) {
      // The game has ended and shown its secrets, or the server has gone back to a backup.
      const outdated = thrown instanceof Refusal && !this.readAfresh;
      this.readAfresh ||= thrown instanceof Refusal;
      const signedOut = thrown instanceof Refusal && thrown.status === UNAUTHORIZED;
      if (!signedOut) this.retry = setTimeout(this.sync, outdated ? 0 : RETRY_DELAY);
    }
    this.syncing = false;
  }

  private async loadKept(): Promise<void> {
    const [parts, charts] = await Promise.all([
      keptLog(this.name),
      keptReply<Cells>(this.chartsRoute),
      engine.start(),
      this.outbox.refresh(),
    ]);
    await engine.setCharts(this.game.system, charts?.cells ?? []);
    if (parts.length === 0 || this.readAfresh) return;
    // What was kept must not replace a later state that is already on the screen.
    await this.load(parts, this.serverState.value?.head ?? 0);
    this.readAfresh = parts.length > MAX_PARTS;
  }

  private get chartsRoute(): string {
    return path`/games/${this.game.id}/charts`;
  }

  private async readCharts(): Promise<void> {
    if (Date.now() - this.chartsRead < CHARTS_MAX_AGE) return;
    const charts = await get<Cells>(this.chartsRoute, FROM_SERVER);
    keepReply(this.chartsRoute, charts);
    await engine.setCharts(this.game.system, charts.cells);
    this.chartsRead = Date.now();
  }

  private async readNewEvents(): Promise<void> {
    const after = this.readAfresh ? 0 : (this.confirmed?.head ?? 0);
    const parts = await readLog(this.game.id, this.branch, after, FROM_SERVER);
    const head = parts.at(-1)?.head ?? 0;
    if (await this.mayHoldEntryInDoubt(head)) return;
    if (head > after || !this.overlay) await this.load(parts);
    keepLog(this.name, parts);
    this.readAfresh = false;

    // A log that was kept may be from before the server went back to a backup and played on.
    const server = this.serverState.value;
    if (this.compared || !server || server.head !== this.confirmed?.head) return;
    this.compared = true;
    this.readAfresh = JSON.stringify(server) !== JSON.stringify(this.confirmed);
    this.stale ||= this.readAfresh;
  }

  /** An entry whose reply was lost would count twice: once in the log, and once in the queue. */
  private async mayHoldEntryInDoubt(head: number): Promise<boolean> {
    await this.outbox.refresh();
    if (!this.outbox.entries.value.some(({ inDoubt }) => inDoubt)) return false;
    const after = this.outbox.all.value.reduce(
      (latest, entry) => Math.max(latest, this.landedAt(entry)),
      this.confirmed?.head ?? 0,
    );
    if (head <= after) return false;
    const options = { ...FROM_SERVER, query: { after } };
    const events = await getAll<LogEvent>(`${this.base}/events`, options);
    return events.some(({ author, position }) => author === this.member.name && position <= head);
  }

  /** It is not shown until it has reached `least`. */
  private load(parts: BranchLog[], least = 0): Promise<void> {
    return this.inTurn(async () => {
      await engine.load(parts);
      this.confirmed = await get<State>(`${this.base}/state`, { via: "engine" });
      if (this.confirmed.head >= least) await this.applyAfresh(this.confirmed);
    });
  }

  private landedAt({ landed }: OutboxEntry): number {
    return landed?.branch === this.branch ? landed.head : 0;
  }

  /** Those that have landed count until the log that holds them has arrived. */
  private entriesAfter({ head }: State): OutboxEntry[] {
    return this.outbox.all.value.filter((entry) =>
      entry.landed ? this.landedAt(entry) > head : !entry.hold && !entry.discarded,
    );
  }

  private async applyQueue(): Promise<void> {
    const { overlay, confirmed } = this;
    if (!overlay || !confirmed) return;
    const entries = this.entriesAfter(confirmed);
    if (!overlay.leadsTo(entries)) {
      await engine.rewind(this.game.id);
      await this.applyAfresh(confirmed);
    } else if (entries.length > overlay.applied.size) {
      await this.apply(overlay, entries.slice(overlay.applied.size));
    }
  }

  private applyAfresh(confirmed: State): Promise<void> {
    this.overlay = new Overlay(this.base, confirmed.last_place, this.outbox.idOf);
    return this.apply(this.overlay, this.entriesAfter(confirmed));
  }

  private async apply(overlay: Overlay, entries: OutboxEntry[]): Promise<void> {
    for (const entry of entries) {
      if (!this.open) return;
      const change = await overlay.apply(entry);
      if (change && !entry.expected && !entry.landed && entry.seen === undefined)
        this.outbox.expect(entry, outcomeOf(change.action));
    }
    const state = (await overlay.ask("GET", `${this.base}/state`, {})) as State;
    if (!this.open) return;
    this.view.set({ state, applied: new Map(overlay.applied), revision: ++this.revision });
  }

  /** The page asks the server again, until the engine has been filled anew. */
  private drop(): void {
    this.confirmed = this.overlay = undefined;
    this.view.set(undefined);
  }

  /** One piece of work at a time, so that nothing reads the queue half applied. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.last.then(() => {
      if (!this.open) throw new Unreachable();
      return work();
    });
    this.last = done.catch(() => undefined);
    return done;
  }
}
