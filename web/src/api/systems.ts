// The rule systems' descriptions. Those that are built in are fetched once for each visit.
import { hasServer } from "../app/edition";
import { get, getAll, path } from "./client";
import type { PackSummary, Page, System, SystemSummary } from "./types";

const fetched = new Map<string, Promise<unknown>>();

function once<T>(route: string): Promise<T> {
  const reply = fetched.get(route) ?? get(route);
  fetched.set(route, reply);
  reply.catch(() => fetched.delete(route));
  return reply as Promise<T>;
}

export async function loadSystems(): Promise<SystemSummary[]> {
  return (await once<Page<SystemSummary>>("/systems")).items;
}

/** Those that are built in, and then the club's own packs. */
export async function loadAllSystems(): Promise<Omit<SystemSummary, "version">[]> {
  const [builtIn, packs] = await Promise.all([
    loadSystems(),
    hasServer ? getAll<PackSummary>("/packs") : [],
  ]);
  const own = packs
    .filter(({ name }) => !builtIn.some(({ id }) => id === name))
    .map(({ name, label }) => ({ id: name, label, credit: "The club’s own rule pack" }));
  return [...builtIn, ...own];
}

/** As it is for a new game. One that has begun has its own, at /games/G/system. */
export async function loadSystem(id: string): Promise<System> {
  const builtIn = (await loadSystems()).some((system) => system.id === id);
  return builtIn ? once(path`/systems/${id}`) : get(path`/packs/${id}/system`);
}
