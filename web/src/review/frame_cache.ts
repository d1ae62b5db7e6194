// A branch as it stood at one head, fetched piece by piece as the reader moves through it. Actions
// are known here by their place in play order, where 0 is before the first.
import { get, getAll } from "../api/client";
import type { ActionRecord, Page, State } from "../api/types";

/** All that the review shows at one position. */
export interface Frame {
  at: number;
  state: State;
  /** The battle just before the action. */
  before: State;
  action?: ActionRecord;
  /** The part of the move list around the action. */
  nearby: ActionRecord[];
  hasEarlier: boolean;
  hasLater: boolean;
}

export type Direction = -1 | 1;

const PAGE = 40;
const STATES_KEPT = 48;
const PAGES_KEPT = 24;

/** Keeps the most recently used answers, and forgets failures so that they are asked again. */
class LruCache<K, V> {
  private readonly kept = new Map<K, Promise<V>>();

  constructor(
    private readonly capacity: number,
    private readonly load: (key: K) => Promise<V>,
  ) {}

  get(key: K): Promise<V> {
    let value = this.kept.get(key);
    if (!value) {
      value = this.load(key);
      value.catch(() => this.kept.delete(key));
    }
    this.kept.delete(key);
    this.kept.set(key, value);
    const [oldest] = this.kept.keys();
    if (this.kept.size > this.capacity && oldest !== undefined) this.kept.delete(oldest);
    return value;
  }
}

export class FrameCache {
  readonly last: number;
  private readonly states = new LruCache(STATES_KEPT, (at: number) =>
    get<State>(`${this.base}/state`, { query: { place: at } }),
  );
  private readonly pages = new LruCache(PAGES_KEPT, (page: number) => this.loadPage(page));
  private readonly stories = new LruCache(2, (unit: string) =>
    getAll<ActionRecord>(`${this.base}/timeline`, { query: { unit } }),
  );

  constructor(
    private readonly base: string,
    readonly end: State,
  ) {
    this.last = end.last_place;
  }

  /** With a unit, the move list holds only that unit's story. */
  async frame(at: number, unit?: string): Promise<Frame> {
    const [state, before, actions, list] = await Promise.all([
      this.states.get(at),
      this.states.get(Math.max(0, at - 1)),
      this.pages.get(pageOf(at)),
      unit ? this.storyNear(at, unit) : this.actionsNear(at),
    ]);
    return { at, state, before, action: actions.find((action) => action.place === at), ...list };
  }

  /** Fetches what the next step either way will need. */
  async prefetch(at: number, unit?: string): Promise<void> {
    for (const direction of [1, -1] as const) {
      await this.frame(await this.step(at, direction, unit), unit);
    }
  }

  /** The next action that can be seen, or the next in the unit's story. */
  async step(at: number, direction: Direction, unit?: string): Promise<number> {
    if (!unit) return this.search(at, direction, () => true);
    return nearest(await this.stories.get(unit), at, direction) ?? at;
  }

  /** The next action that has one of these verbs, or else that end of the line. */
  heading(at: number, direction: Direction, verbs: string[]): Promise<number> {
    const heads = (action: ActionRecord): boolean =>
      action.standing === "played" && verbs.includes(action.fields?.do ?? "");
    return this.search(at, direction, heads);
  }

  /** The end of a turn or a phase, or an action by its id or label. */
  async locate(point: { at?: string; turn?: string | number; phase?: string }): Promise<number> {
    return (await get<State>(`${this.base}/state`, { query: point })).place;
  }

  /** The heading of a turn, or the end of the set-up for turn 0. */
  async startOfTurn(turn: number): Promise<number> {
    if (turn === 0) return this.locate({ turn });
    const query = { turn, limit: 1 };
    const { items } = await get<Page<ActionRecord>>(`${this.base}/timeline`, { query });
    return items[0]?.place ?? this.last;
  }

  /** The first of these actions, which are in play order, after a place; or else the first of all. */
  async nextOf(ids: string[], at: number): Promise<number> {
    let [low, high] = [0, ids.length];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if ((await this.locate({ at: ids[middle] })) > at) high = middle;
      else low = middle + 1;
    }
    return this.locate({ at: ids[low] ?? ids[0] });
  }

  private async search(
    at: number,
    direction: Direction,
    wanted: (action: ActionRecord) => boolean,
  ): Promise<number> {
    for (let page = pageOf(at); page >= 0 && page <= pageOf(this.last); page += direction) {
      const found = nearest((await this.pages.get(page)).filter(wanted), at, direction);
      if (found !== undefined) return found;
    }
    return direction > 0 ? this.last : 0;
  }

  private async actionsNear(at: number): Promise<ListWindow> {
    const middle = pageOf(at);
    const last = pageOf(this.last);
    const pages = [middle - 1, middle, middle + 1].filter((page) => page >= 0 && page <= last);
    const nearby = (await Promise.all(pages.map((page) => this.pages.get(page)))).flat();
    return { nearby, hasEarlier: middle > 1, hasLater: middle + 1 < last };
  }

  private async storyNear(at: number, unit: string): Promise<ListWindow> {
    const story = await this.stories.get(unit);
    const middle = pageOf(story.filter((action) => action.place <= at).length);
    const from = Math.max(0, middle - 1) * PAGE;
    const to = (middle + 2) * PAGE;
    return { nearby: story.slice(from, to), hasEarlier: from > 0, hasLater: to < story.length };
  }

  private async loadPage(page: number): Promise<ActionRecord[]> {
    const query = { after_place: page * PAGE, limit: PAGE };
    const { items } = await get<Page<ActionRecord>>(`${this.base}/timeline`, { query });
    // Where secrets are left out, a reply runs on into the next page.
    return items.filter((action) => pageOf(action.place) === page);
  }
}

type ListWindow = Pick<Frame, "nearby" | "hasEarlier" | "hasLater">;

function pageOf(place: number): number {
  return Math.floor(Math.max(0, place - 1) / PAGE);
}

function nearest(actions: ActionRecord[], at: number, direction: Direction): number | undefined {
  const beyond = actions.map((action) => action.place).filter((n) => (n - at) * direction > 0);
  return beyond.at(direction > 0 ? 0 : -1);
}
