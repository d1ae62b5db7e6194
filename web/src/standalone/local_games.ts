// What answers the API when there is no server: the engine, with its games kept in the database.
//
// Each tab has an engine of its own. It catches up with the database before every request, and a
// write is stored only if no other tab has changed the game meanwhile. Otherwise it is run again.
import type { BranchLog } from "../api/types";
import { Watched } from "../api/watched";
import { engine, type Fetch, type Init } from "../engine/engine";
import { readGameLogs } from "../engine/logs";
import * as database from "./database";
import { pageLoaded, replayPage } from "./page";

/** Newest first. Undefined until they have been read. */
export const storedGames = new Watched<database.StoredGame[] | undefined>(undefined);
/** The browser refused the last change, which is therefore only in this tab's memory. */
export const unstored = new Watched(false);

/** How much of a game the engine and the database both have. */
interface Held {
  changes: number;
  heads: Record<string, number>;
}

const CREATED = 201;
const BRANCH_ROUTE = /^\/games\/([^/]+)\/branches\/([^/]+)\/(export|report)\?format=(\w+)/;
const NOTHING: Held = { changes: 0, heads: {} };

const held = new Map<string, Held>();
const otherTabs = new BroadcastChannel("adjutant-games");
let queue: Promise<unknown> = Promise.resolve();

function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const mine = queue.then(work);
  queue = mine.catch(() => undefined);
  return mine;
}

function hold(id: string, changes: number, logs: BranchLog[]): void {
  const heads = Object.fromEntries(logs.map(({ branch, head }) => [branch.name, head]));
  held.set(id, { changes, heads });
}

async function drop(id: string): Promise<void> {
  held.delete(id);
  await engine.forget(id);
}

async function list(): Promise<database.StoredGame[] | undefined> {
  const games = await database.readGames().catch(() => undefined);
  if (!games) unstored.set(true);
  const now = games ?? storedGames.value ?? [];
  if (JSON.stringify(now) !== JSON.stringify(storedGames.value)) storedGames.set(now);
  return games;
}

async function catchUp(): Promise<void> {
  const games = await list();
  await pageLoaded;
  if (!games) return;
  for (const id of held.keys()) {
    if (!games.some(({ game }) => game.id === id)) await drop(id);
  }
  for (const { game, changes } of games) {
    const had = held.get(game.id)?.changes ?? 0;
    if (had >= changes) continue;
    const logs = await database.readChanges(game.id, had, changes);
    await engine.load(logs);
    hold(game.id, changes, logs);
  }
}

async function announce(): Promise<void> {
  otherTabs.postMessage("changed");
  await list();
}

/** Says false if another tab has changed the game first. */
async function store(id: string, reply?: database.StoredReply): Promise<boolean> {
  const { changes, heads } = held.get(id) ?? NOTHING;
  const logs = await readGameLogs(id, heads, { via: "engine" });
  const game = logs[0]?.game;
  try {
    if (!game || !(await database.addChange(game, changes, logs, reply))) return false;
  } catch {
    // Play goes on, and the next change that can be stored brings this one with it.
    unstored.set(true);
    return true;
  }
  unstored.set(false);
  hold(id, changes + 1, logs);
  await announce();
  return true;
}

async function noteSaved(id: string, branch?: string): Promise<void> {
  const now = storedGames.value?.find(({ game }) => game.id === id)?.now;
  if (!now || (branch !== undefined && branch !== now.line)) return;
  await database.markSaved(id, now).catch(() => unstored.set(true));
  await announce();
}

async function write(route: string, init: Init): Promise<Response> {
  const key = init.headers?.["Idempotency-Key"];
  const first = key && (await database.readReply(key).catch(() => undefined));
  if (first) return new Response(first.body, { status: first.status });

  const before = engine.changed.value;
  const response = await engine.fetch(route, init);
  const changed = engine.changed.value;
  if (!changed || changed === before) return response;
  const { status } = response;
  const reply = key ? { key, status, body: await response.clone().text() } : undefined;
  if (!(await store(changed.game, reply))) {
    await drop(changed.game);
    return answer(route, init);
  }
  if (route === "/games" && status === CREATED && init.body instanceof Blob) {
    await noteSaved(changed.game);
  }
  return response;
}

async function answer(route: string, init: Init): Promise<Response> {
  await catchUp();
  if ((init.method ?? "GET") !== "GET") return write(route, init);
  const [, id = "", branch = "", , format] =
    BRANCH_ROUTE.exec(route)?.map(decodeURIComponent) ?? [];
  if (format === "replay") {
    const logs = await readGameLogs(id, {}, { via: "engine" });
    return new Response(replayPage({ branch, logs }));
  }
  const response = await engine.fetch(route, init);
  if (format === "battle" && response.ok) await noteSaved(id, branch);
  return response;
}

export function deleteGame(id: string): Promise<void> {
  return inTurn(async () => {
    await database.removeGame(id);
    await announce();
    await catchUp();
  });
}

export function startLocalGames(): Fetch {
  // An engine that has failed starts again empty.
  engine.ready.watch(() => {
    if (!engine.ready.value) held.clear();
  });
  // If this fails, so will the next request, and that is shown.
  const refresh = (): void => void inTurn(catchUp).catch(() => undefined);
  otherTabs.onmessage = refresh;
  document.addEventListener("visibilitychange", refresh);
  refresh();
  return (route, init = {}) => inTurn(() => answer(route, init));
}
