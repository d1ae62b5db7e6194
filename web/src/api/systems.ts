// The rule systems' descriptions, fetched once for each visit.
import { get, path } from "./client";
import type { Page, System, SystemSummary } from "./types";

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

export function loadSystem(id: string): Promise<System> {
  return once(path`/systems/${id}`);
}
