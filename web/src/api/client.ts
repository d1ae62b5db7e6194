// Requests to the public API, which the server or the engine answers. Every failure is thrown as
// one of the errors in errors.ts.
import { engine, type Fetch, type Init } from "../engine/engine";
import { refusalOf, Unreachable } from "./errors";
import { gameIn, refusedToken, tokenFor } from "./token";
import type { ChangeWithState, Page } from "./types";
import { Watched } from "./watched";

export { EngineUnavailable, Refusal, Unreachable } from "./errors";

export type Query = Record<string, string | number | boolean | undefined>;

export interface Options {
  query?: Query;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** How long the server may be silent, before its reply or in the middle of it, in milliseconds. */
  timeout?: number;
  /** The body has no end, so the caller reads it, and times it, as it comes. */
  endless?: boolean;
  /** It is still sent if the page is closing. */
  keepalive?: boolean;
  /** It takes no detour, since it asks what is on record. */
  direct?: boolean;
  /** Who is to answer, whatever `backend` says. */
  via?: "server" | "engine";
}

/** Answers a request, or gives undefined to let it go on its way. */
export type Detour = (
  method: string,
  route: string,
  options: Options,
  body?: BodyInit,
) => Promise<Response> | undefined;

export const backend: {
  /** A page that has no server sets this, which then answers in its place. */
  local?: Fetch;
  /** The table sets this, to have its reads answered from its copy of the game. */
  detour?: Detour;
} = {};

/** The branch on which every game begins. */
export const FIRST_BRANCH = "main";
export const UNAUTHORIZED = 401;
export const PRECONDITION_FAILED = 412;
/** A proxy answered, and the server behind it did not. */
const PROXY_FAILURES = [502, 504];
const SERVER_ERROR = 500;
const MAX_PAGE_SIZE = 1000;
const DEFAULT_TIMEOUT = 120_000;
const MOST_TRIES_WHILE_BUSY = 4;

/** The signed receipt that came with the reply to the last write. */
export const lastReceipt = new Watched("");

/** How many times the server has answered with an error of its own. */
export const serverErrors = new Watched(0);

export function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}

/** A path in which each value is one escaped segment: path`/games/${id}`. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export function branchPath(game: string, branch: string): string {
  return path`/games/${game}/branches/${branch}`;
}

export function queryString(query: Query = {}): string {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && value !== "") parameters.set(name, String(value));
  }
  const text = parameters.toString();
  return text && `?${text}`;
}

/** Reads the whole body, calling `onProgress` as each part comes. */
async function downloaded(response: Response, onProgress: () => void): Promise<Response> {
  const reader = response.body?.getReader();
  const parts: Uint8Array[] = [];
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    parts.push(part.value);
    onProgress();
  }
  return new Response(parts.length > 0 ? new Blob(parts) : null, response);
}

async function askServer(route: string, init: Init, options: Options): Promise<Response> {
  const abort = new AbortController();
  if (options.signal?.aborted) abort.abort();
  options.signal?.addEventListener("abort", () => abort.abort());
  let timer: ReturnType<typeof setTimeout> | undefined;
  const restartTimer = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => abort.abort(), options.timeout ?? DEFAULT_TIMEOUT);
  };
  const secret = tokenFor(gameIn(route) ?? gameIn(location.hash));
  const authorization = secret ? { Authorization: `Bearer ${secret}` } : undefined;

  try {
    restartTimer();
    const headers = { ...authorization, ...init.headers };
    const sent = { ...init, headers, keepalive: options.keepalive, signal: abort.signal };
    const response = await fetch(`api/v1${route}`, sent);
    if (PROXY_FAILURES.includes(response.status)) throw new Unreachable();
    if (response.status === UNAUTHORIZED && gameIn(route)) refusedToken.set(secret);
    if (response.status >= SERVER_ERROR) serverErrors.set(serverErrors.value + 1);
    restartTimer();
    return options.endless && response.ok ? response : await downloaded(response, restartTimer);
  } catch {
    throw new Unreachable();
  } finally {
    clearTimeout(timer);
  }
}

/** Waits as a busy server asks, and up to half as long again, so that phones return one by one. */
function retryAfter(response: Response): Promise<void> {
  const seconds = Number(response.headers.get("Retry-After")) * (1 + Math.random() / 2);
  return new Promise((resolve) => setTimeout(resolve, seconds * 1000));
}

/**
 * A successful response, whose body has arrived unless it is `endless`. A busy server is asked a
 * few times.
 */
export async function request(
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE",
  route: string,
  options: Options = {},
  body?: BodyInit,
): Promise<Response> {
  const target = route + queryString(options.query);
  const init = { method, body, headers: options.headers };
  const local = options.via
    ? { engine: engine.fetch, server: undefined }[options.via]
    : backend.local;
  const detour = options.via || options.direct ? undefined : backend.detour;
  for (let tries = 1; ; tries += 1) {
    const response = await (detour?.(method, route, options, body) ??
      (local ? local(target, init) : askServer(target, init, options)));
    // Whoever gave up on it must not be handed a reply that a later one has overtaken.
    if (options.signal?.aborted) throw new Unreachable();
    if (response.ok) return response;
    const refusal = await refusalOf(response);
    if (!refusal.busy || tries === MOST_TRIES_WHILE_BUSY) throw refusal;
    await retryAfter(response);
  }
}

async function read<T>(response: Response): Promise<T> {
  try {
    return JSON.parse((await response.text()) || "null") as T;
  } catch {
    throw new Unreachable();
  }
}

export async function get<T>(route: string, options?: Options): Promise<T> {
  return read<T>(await request("GET", route, options));
}

/** Sends text and files as they are (as text/plain, unless a header says), and the rest as JSON. */
export async function send<T>(
  method: "POST" | "PUT" | "PATCH",
  route: string,
  body: unknown,
  options: Options = {},
): Promise<T> {
  const raw = typeof body === "string" || body instanceof Blob;
  const headers = { "Content-Type": raw ? "text/plain" : "application/json", ...options.headers };
  const content = raw ? body : JSON.stringify(body);
  const reply = await read<T>(await request(method, route, { ...options, headers }, content));
  const receipt = (reply as { receipt?: string } | null)?.receipt;
  if (receipt) lastReceipt.set(receipt);
  return reply;
}

export function post<T>(route: string, body: unknown, options?: Options): Promise<T> {
  return send("POST", route, body, options);
}

/** Changes a branch, and asks for its new state in the same reply. */
export function write(
  route: string,
  body: unknown,
  options: Options = {},
): Promise<ChangeWithState> {
  return post(route, body, { ...options, query: { ...options.query, state: true } });
}

/** Every page of a list. */
export async function getAll<T>(route: string, options: Options = {}): Promise<T[]> {
  const items: T[] = [];
  let after: string | undefined;
  do {
    const query = { limit: MAX_PAGE_SIZE, ...options.query, ...(after ? { after } : {}) };
    const page: Page<T> = await get<Page<T>>(route, { ...options, query });
    items.push(...page.items);
    after = page.next ?? undefined;
  } while (after);
  return items;
}

/** A fresh Idempotency-Key. Pages on plain HTTP have no crypto.randomUUID. */
export function newKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
