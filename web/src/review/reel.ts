// A branch as it stood at one head, fetched piece by piece as the reader moves through it. Actions
// are known here by their number in play order: 12 is a12, and 0 is before the first.
import { get, getAll } from "../api/client";
import type { Page, Play, State } from "../api/types";
import { idOf, placeOf } from "../battle/names";

/** All that the review shows at one position. */
export interface Frame {
  at: number;
  state: State;
  /** The battle just before the action. */
  before: State;
  play?: Play;
  /** The stretch of the move list round the action. */
  nearby: Play[];
  hasEarlier: boolean;
  hasLater: boolean;
}

export type Direction = -1 | 1;

const PAGE = 40;
const STATES_KEPT = 48;
const PAGES_KEPT = 24;

/** Keeps the most recently used answers, and forgets failures so that they are asked again. */
class Recent<K, V> {
  private readonly kept = new Map<K, Promise<V>>();

  constructor(
    private readonly most: number,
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
    if (this.kept.size > this.most && oldest !== undefined) this.kept.delete(oldest);
    return value;
  }
}

export class Reel {
  readonly last: number;
  private readonly states = new Recent(STATES_KEPT, (at: number) =>
    get<State>(`${this.base}/state`, { query: { at: idOf(at) } }),
  );
  private readonly pages = new Recent(PAGES_KEPT, (page: number) => this.loadPage(page));
  private readonly stories = new Recent(2, (unit: string) =>
    getAll<Play>(`${this.base}/timeline`, { query: { unit } }),
  );

  constructor(
    private readonly base: string,
    readonly end: State,
  ) {
    this.last = placeOf(end.last);
  }

  /** With a unit, the move list holds only that unit's story. */
  async frame(at: number, unit?: string): Promise<Frame> {
    const [state, before, plays, list] = await Promise.all([
      this.states.get(at),
      this.states.get(Math.max(0, at - 1)),
      this.pages.get(pageOf(at)),
      unit ? this.storyNear(at, unit) : this.playsNear(at),
    ]);
    return { at, state, before, play: plays.find((play) => play.id === idOf(at)), ...list };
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
    const heads = (play: Play): boolean =>
      play.standing === "played" && verbs.includes(play.fields?.do ?? "");
    return this.search(at, direction, heads);
  }

  /** The end of a turn or a phase, or an action by its label. */
  async locate(point: { at?: string; turn?: string | number; phase?: string }): Promise<number> {
    return placeOf((await get<State>(`${this.base}/state`, { query: point })).at);
  }

  private async search(
    at: number,
    direction: Direction,
    wanted: (play: Play) => boolean,
  ): Promise<number> {
    for (let page = pageOf(at); page >= 0 && page <= pageOf(this.last); page += direction) {
      const found = nearest((await this.pages.get(page)).filter(wanted), at, direction);
      if (found !== undefined) return found;
    }
    return direction > 0 ? this.last : 0;
  }

  private async playsNear(at: number): Promise<Stretch> {
    const middle = pageOf(at);
    const last = pageOf(this.last);
    const pages = [middle - 1, middle, middle + 1].filter((page) => page >= 0 && page <= last);
    const nearby = (await Promise.all(pages.map((page) => this.pages.get(page)))).flat();
    return { nearby, hasEarlier: middle > 1, hasLater: middle + 1 < last };
  }

  private async storyNear(at: number, unit: string): Promise<Stretch> {
    const story = await this.stories.get(unit);
    const middle = pageOf(story.filter((play) => placeOf(play.id) <= at).length);
    const from = Math.max(0, middle - 1) * PAGE;
    const to = (middle + 2) * PAGE;
    return { nearby: story.slice(from, to), hasEarlier: from > 0, hasLater: to < story.length };
  }

  private async loadPage(page: number): Promise<Play[]> {
    const query = { after: page > 0 ? idOf(page * PAGE) : undefined, limit: PAGE };
    const { items } = await get<Page<Play>>(`${this.base}/timeline`, { query });
    // Where secrets are left out, a reply runs on into the next page.
    return items.filter((play) => pageOf(placeOf(play.id)) === page);
  }
}

type Stretch = Pick<Frame, "nearby" | "hasEarlier" | "hasLater">;

function pageOf(action: number): number {
  return Math.floor(Math.max(0, action - 1) / PAGE);
}

function nearest(plays: Play[], at: number, direction: Direction): number | undefined {
  const beyond = plays.map((play) => placeOf(play.id)).filter((n) => (n - at) * direction > 0);
  return beyond.at(direction > 0 ? 0 : -1);
}
