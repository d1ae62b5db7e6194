// The queued entries, applied in the engine on top of the server's log.
//
// The engine gives their actions ids of its own, which the server may give to others. Those ids
// never leave this class: replies have handles in their place. See outbox/handles.ts.
import { type Options, Refusal, request } from "../api/client";
import type { Change } from "../api/types";
import type { OutboxEntry } from "../outbox/entry";
import {
  entryHandle,
  handlesIn,
  type IdOf,
  requestFor,
  sideEffectHandle,
  withIds,
} from "../outbox/handles";

/** The members of a reply that hold an action's id, or a list of them. */
const ID_MEMBERS = new Set([
  ...["action", "at", "last", "next", "because", "flagged_by", "duplicate_of"],
  ...["flagged", "disputed", "duplicates"],
]);

export class Overlay {
  /** By key and in order: the engine's reply to each entry, unless it refused. */
  readonly applied = new Map<string, Change | undefined>();

  private readonly ids = new Map<string, string>();
  private readonly handles = new Map<string, string>();
  private readonly merged = new Set<string>();

  constructor(
    private readonly base: string,
    /** How many actions the server's log has. Ids are given in order, so any higher one is new. */
    private readonly confirmed: number,
    private readonly landedId: IdOf,
  ) {}

  /** Whether these entries begin with all that have been applied. */
  leadsTo(entries: OutboxEntry[]): boolean {
    return [...this.applied.keys()].every((key, index) => entries[index]?.key === key);
  }

  async apply(entry: OutboxEntry): Promise<Change | undefined> {
    this.applied.set(entry.key, undefined);
    // The engine takes no files. And as on the server, a merged action is not this scribe's.
    if (entry.blob || handlesIn(entry.route).some((handle) => this.merged.has(handle))) return;
    const { route, query, body } = requestFor(
      { ...entry, played: entry.follows ? undefined : entry.played },
      this.idOf,
    );
    try {
      const options = { query, via: "engine" } as const;
      const reply = await request("POST", this.base + route, options, JSON.stringify(body));
      const text = await reply.text();
      this.name(entry.handle, JSON.parse(text) as Change);
      this.applied.set(entry.key, this.withHandles(text) as Change);
    } catch (thrown) {
      // It is left for the server to judge.
      if (!(thrown instanceof Refusal)) throw thrown;
    }
    return this.applied.get(entry.key);
  }

  /** Reads from the engine, or previews in it. */
  async ask(
    method: "GET" | "POST",
    route: string,
    options: Options,
    body?: string,
  ): Promise<unknown> {
    const query = withIds({ ...options.query, follow: undefined }, this.idOf);
    const sent: Options = { ...options, query, via: "engine" };
    const reply = await request(method, withIds(route, this.idOf), sent, withIds(body, this.idOf));
    return this.withHandles(await reply.text());
  }

  private readonly idOf: IdOf = (handle) => this.ids.get(handle) ?? this.landedId(handle);

  private name(handle: string, { id, changed, merged }: Change): void {
    if (merged) this.merged.add(handle);
    const named = changed.map((other) => [sideEffectHandle(handle, other.id), other.id] as const);
    for (const [name, given] of [[handle, id] as const, ...named]) {
      this.ids.set(name, given);
      const isNew = Number(given.slice(1)) > this.confirmed && !this.handles.has(given);
      if (isNew) this.handles.set(given, name);
    }
  }

  private withHandles(json: string): unknown {
    const { handles } = this;
    if (handles.size === 0) return JSON.parse(json);
    const renamed = (id: unknown): unknown => (typeof id === "string" && handles.get(id)) || id;
    return JSON.parse(json, function (this: Record<string, unknown>, name, value: unknown) {
      // Units have ids too.
      if (name === "id") return "standing" in this || "changed" in this ? renamed(value) : value;
      // The server will make its own copy of what came with an entry, so that cannot be changed.
      if (name === "may" && this.id !== entryHandle(String(this.id))) return [];
      if (!ID_MEMBERS.has(name)) return value;
      return Array.isArray(value) ? value.map(renamed) : renamed(value);
    });
  }
}
