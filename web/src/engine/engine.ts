// The engine: the server's own code for a game's routes, run in a worker as WebAssembly.
//
// It is loaded when it is first used. Calls are carried out in the order in which they are made.
// If it fails, they throw EngineUnavailable and `ready` goes false; the next call starts a new
// engine, which holds no games.
import { refusalOf } from "../api/errors";
import type { BranchLog } from "../api/types";
import { Watched } from "../api/watched";
import { Connection } from "./connection";

export interface Init {
  method?: string;
  headers?: Record<string, string>;
  body?: BodyInit;
}

/** Answers a route under api/v1, with its query, as `fetch` would. */
export type Fetch = (route: string, init?: Init) => Promise<Response>;

const NO_CONTENT = 204;
/** These are posted, but store nothing. */
const READS = /\/(odds|whatif|simulations(\/[^/]+)?)$/;

let connection: Connection | undefined;
/** Settles once the last request has been handed to the worker. */
let sent: Promise<unknown> = Promise.resolve();

async function connect(): Promise<Connection> {
  const mine = (connection ??= new Connection(() => {
    connection = undefined;
    engine.ready.set(false);
  }));
  await mine.started;
  engine.ready.set(true);
  return mine;
}

async function ask(target: string, init: Init): Promise<Response> {
  const given = Promise.all([connect(), new Response(init.body).arrayBuffer()]);
  const mine = Promise.allSettled([sent, given]).then(async () => {
    const [connected, body] = await given;
    const reply = connected.ask({
      method: init.method ?? "GET",
      target,
      headers: Object.entries(init.headers ?? {}),
      body: new Uint8Array(body),
    });
    return { reply };
  });
  sent = mine;
  const { status, headers, body } = await (await mine).reply;
  return new Response(status === NO_CONTENT ? null : body, { status, headers });
}

async function control(method: string, route: string, body?: unknown): Promise<void> {
  const response = await ask(`/engine${route}`, { method, body: JSON.stringify(body) });
  if (!response.ok) throw await refusalOf(response);
}

/** The game that a request has stored a change to, if any. */
function gameChanged(route: string, init: Init, response: Response): string | undefined {
  const [path = "", query] = route.split("?");
  const preview = new URLSearchParams(query).get("preview") ?? "false";
  if (!response.ok || (init.method ?? "GET") === "GET") return undefined;
  if (preview !== "false" || READS.test(path)) return undefined;
  const game = /\/games\/([^/]+)/.exec(response.headers.get("Location") ?? path)?.[1];
  return game && decodeURIComponent(game);
}

export const engine = {
  ready: new Watched(false),
  /** Set after each write, load and rewind. */
  changed: new Watched<{ game: string } | undefined>(undefined),

  async start(): Promise<void> {
    await connect();
  },

  fetch: async (route: string, init: Init = {}): Promise<Response> => {
    const response = await ask(`/api/v1${route}`, init);
    const game = gameChanged(route, init, response);
    if (game) engine.changed.set({ game });
    return response;
  },

  /**
   * Each log takes the place of whatever its branch holds past its `after`, and drops any change
   * that was tried on the game. A 409 Refusal means that the branch must be read again from 0.
   */
  async load(logs: BranchLog[]): Promise<void> {
    await Promise.all(logs.map((log) => control("POST", "/logs", log)));
    for (const game of new Set(logs.map((log) => log.game.id))) engine.changed.set({ game });
  },

  /** Drops every change that was tried on a copy of a server's game. */
  async rewind(game: string): Promise<void> {
    await control("POST", `/games/${encodeURIComponent(game)}/rewind`);
    engine.changed.set({ game });
  },

  forget(game: string): Promise<void> {
    return control("DELETE", `/games/${encodeURIComponent(game)}`);
  },

  /** The club's cells, as the server lists them, for games of the system to borrow. */
  setCharts(system: string, cells: readonly object[]): Promise<void> {
    return control("PUT", `/charts/${encodeURIComponent(system)}`, cells);
  },
};
