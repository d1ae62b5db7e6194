// Requests to the public API. Every failure is thrown as a Refusal or as Unreachable.
import { token } from "./token";
import type { Change, Page } from "./types";
import { Watched } from "./watched";

export type Query = Record<string, string | number | boolean | undefined>;

export interface Options {
  query?: Query;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** How long to wait for the reply to begin, in milliseconds. */
  patience?: number;
}

/** An RFC 9457 problem document. */
export interface Problem {
  type?: string;
  title?: string;
  detail?: string;
  field?: string;
  line?: number;
}

export const UNAUTHORIZED = 401;
export const PRECONDITION_FAILED = 412;
const LARGEST_PAGE = 1000;
const DEFAULT_PATIENCE = 120_000;

/** The signed receipt that came with the reply to the last write. */
export const lastReceipt = new Watched("");

/** The server answered, and said no. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly problem: Problem,
  ) {
    super(problem.detail ?? problem.title ?? `The server answered with status ${status}.`);
  }
}

/** No answer came, so the request may or may not have been carried out. */
export class Unreachable extends Error {
  constructor() {
    super("The server cannot be reached. Check the Wi-Fi.");
  }
}

export function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}

/** A path in which each value is one escaped segment: path`/games/${id}`. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export function queryString(query: Query = {}): string {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && value !== "") parameters.set(name, String(value));
  }
  const text = parameters.toString();
  return text && `?${text}`;
}

/** A successful response, with its body still to be read. */
export async function request(
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE",
  route: string,
  options: Options = {},
  body?: BodyInit,
): Promise<Response> {
  const abort = new AbortController();
  if (options.signal?.aborted) abort.abort();
  options.signal?.addEventListener("abort", () => abort.abort());
  const timer = setTimeout(() => abort.abort(), options.patience ?? DEFAULT_PATIENCE);
  const authorization = token.value ? { Authorization: `Bearer ${token.value}` } : undefined;

  let response: Response;
  try {
    response = await fetch(`api/v1${route}${queryString(options.query)}`, {
      method,
      body,
      headers: { ...authorization, ...options.headers },
      signal: abort.signal,
    });
  } catch {
    throw new Unreachable();
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return response;
  throw new Refusal(response.status, (await response.json().catch(() => ({}))) as Problem);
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
export function write(route: string, body: unknown, options: Options = {}): Promise<Change> {
  return post(route, body, { ...options, query: { ...options.query, state: true } });
}

/** Every page of a list. */
export async function getAll<T>(route: string, options: Options = {}): Promise<T[]> {
  const items: T[] = [];
  let after: string | undefined;
  do {
    const query = { limit: LARGEST_PAGE, ...options.query, ...(after ? { after } : {}) };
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
