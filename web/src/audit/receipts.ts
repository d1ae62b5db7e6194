// This device's receipts: the signed checkpoints that came with the replies to its writes.
//
// A receipt is dropped only once a later one is proved to cover the same events. So a server that
// rewrites its history cannot hide that by handing out a newer receipt.
import { get, lastReceipt, path, Refusal } from "../api/client";
import { readStored, writeStored } from "../api/storage";
import type { Reply, SignedCheckpoint } from "../api/types";
import { Watched } from "../api/watched";
import { saveFile } from "../club/files";
import { extendsLog, fromBase64, openCheckpoint } from "./checkpoint";

export interface Receipt {
  note: string;
  /** When this device was given it. */
  kept: string;
}

/** What is held for one branch. The key is taken on trust the first time, and never again. */
interface StoredReceipts {
  key?: string;
  receipts: Receipt[];
}

export type Fault = "unsigned" | "other-key" | "cut" | "rewritten";

export interface Finding {
  receipt: Receipt;
  key: string;
  fault?: Fault;
  /** The number of events on the receipt, and in the log. */
  covered: number;
  size: number;
}

const NOT_FOUND = 404;

// A branch is named here by its API path.
const stored = (base: string): StoredReceipts =>
  readStored<StoredReceipts>(`receipts.${base}`, { receipts: [] });
const dated = (note: string): Receipt => ({ note, kept: new Date().toISOString() });

/** Counts the changes to what is held or saved. */
export const receiptChanges = new Watched(0);

function change(key: string, value: unknown): void {
  writeStored(key, value);
  receiptChanges.set(receiptChanges.value + 1);
}

function store(base: string, now: StoredReceipts): void {
  change(`receipts.${base}`, now);
}

export function saveReceipt(base: string, { note }: Receipt): void {
  saveFile("receipt.txt", new Blob([note]));
  change(`saved-receipt.${base}`, note);
}

/** The receipt, or else the latest, if it is in no file. */
export function unsavedReceipt(
  base: string,
  receipt = stored(base).receipts.at(-1),
): Receipt | undefined {
  return receipt?.note === readStored(`saved-receipt.${base}`, "") ? undefined : receipt;
}

async function keyFor(base: string): Promise<string> {
  const key = stored(base).key ?? (await get<Reply<"getVerifierKey">>("/verifier-key")).key;
  store(base, { ...stored(base), key });
  return key;
}

/** Checks a receipt against the log as it is now, or against a later receipt. */
async function check(base: string, receipt: Receipt, against?: Receipt): Promise<Finding> {
  const key = await keyFor(base);
  const failed = (fault: Fault): Finding => ({ receipt, key, fault, covered: 0, size: 0 });
  const earlier = openCheckpoint(receipt.note, key);
  if (!earlier) return failed("unsigned");

  let reply: Reply<"proveConsistency">;
  try {
    const query = { from: earlier.size, to: against?.note.split("\n")[1] };
    reply = await get(`${base}/proofs/consistency`, { query });
  } catch (thrown) {
    if (thrown instanceof Refusal && thrown.status === NOT_FOUND) return failed("cut");
    throw thrown;
  }
  const later = openCheckpoint((against ?? reply.checkpoint).note, key);
  if (!later) return failed("other-key");
  const proof = reply.proof.map(fromBase64);
  if (later.origin !== earlier.origin || !extendsLog(earlier, later, proof)) {
    return failed("rewritten");
  }
  return { receipt, key, covered: earlier.size, size: later.size };
}

/** The first receipt that fails, or else the latest. None if none is held. */
export async function checkReceipts(base: string): Promise<Finding | null> {
  const findings = await Promise.all(stored(base).receipts.map((receipt) => check(base, receipt)));
  return findings.find(({ fault }) => fault) ?? findings.at(-1) ?? null;
}

/** Holds a receipt at once, and then drops the one before it if the new one covers it. */
async function add(base: string, note: string): Promise<void> {
  const { key, receipts } = stored(base);
  const sizeOf = (text: string): number => Number(text.split("\n")[1]);
  // A retried write is answered with its first receipt.
  if (receipts.some((other) => sizeOf(other.note) >= sizeOf(note))) return;
  const [oldest] = receipts;
  const latest = dated(note);
  store(base, { key, receipts: oldest ? [oldest, latest] : [latest] });

  await keyFor(base);
  if (!oldest || (await check(base, oldest, latest)).fault) return;
  const since = stored(base).receipts.filter((other) => sizeOf(other.note) > sizeOf(note));
  store(base, { ...stored(base), receipts: [latest, ...since] });
}

/** A receipt's first line is adjutant/GAME/BRANCH. */
function keepReceipt(note: string): void {
  const [, game, branch] = /^[^/]+\/([^/]+)\/(.+)\n/.exec(note)?.map(decodeURIComponent) ?? [];
  if (!game || !branch) return;
  // If the server cannot be asked now, both receipts are held until it can.
  add(path`/games/${game}/branches/${branch}`, note).catch(() => undefined);
}

export function startKeepingReceipts(): void {
  lastReceipt.watch(() => keepReceipt(lastReceipt.value));
}

/** Takes a receipt for the log as it is now. `afresh` gives up those that are held. */
export async function takeReceipt(base: string, afresh: boolean): Promise<void> {
  const { note } = await get<SignedCheckpoint>(`${base}/checkpoint`);
  if (afresh) store(base, { receipts: [] });
  await add(base, note);
}
