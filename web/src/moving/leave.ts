// The old address's side of a move: see handover.ts. It needs nothing from the server.
import { hmac } from "@noble/hashes/hmac";
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";

import { keysUnder, readStored } from "../api/storage";
import { isWaiting, type OutboxEntry } from "../outbox/entry";
import { EntryStore } from "../outbox/entry_store";
import { ownAddress } from "./addresses";
import { ADDRESS_KEY, type AddressKey, type Handover, MOVED, type ToOldPage } from "./handover";

/** These go in fields of their own, or describe what is kept at this address. */
const NOT_COPIED = ["token", "guest-passes", "copies", "joining", "wanted", ADDRESS_KEY];

export async function allEntries(): Promise<OutboxEntry[]> {
  const stores = await EntryStore.all();
  return stores.flatMap(({ entries }) => entries.value).sort((a, b) => a.order - b.order);
}

function placeOf(entries: OutboxEntry[]): string {
  if (location.hash.startsWith("#/")) return location.hash;
  const last = entries.filter(isWaiting).at(-1) ?? entries.at(-1);
  if (!last) return "#/";
  const segments = last.follow ? [last.game] : [last.game, last.branch];
  return `#/games/${segments.map(encodeURIComponent).join("/")}`;
}

async function handover(): Promise<Handover> {
  const entries = await allEntries();
  const files: Handover["files"] = {};
  for (const { key, blob } of entries) {
    if (blob) files[key] = { type: blob.type, bytes: await blob.arrayBuffer() };
  }
  const copied = keysUnder("").filter((key) => !NOT_COPIED.includes(key));
  return {
    from: ownAddress(),
    place: placeOf(entries),
    token: readStored("token", ""),
    guestPasses: readStored("guest-passes", {}),
    entries: entries.map((entry) => ({ ...entry, blob: undefined })),
    files,
    stored: Object.fromEntries(copied.map((key) => [key, readStored<unknown>(key, null)])),
  };
}

/** Gives false if an entry was made here since the handover, which must then be brought too. */
async function forget({ entries }: Handover): Promise<boolean> {
  const moved = new Set(entries.map(({ key }) => key));
  for (const store of await EntryStore.all()) {
    await store.change((all) => all.filter(({ key }) => !moved.has(key)));
  }
  return !(await allEntries()).some(isWaiting);
}

function nextMessage(tab: Window, origin: string): Promise<ToOldPage> {
  return new Promise((resolve) => {
    addEventListener("message", function take(event: MessageEvent<ToOldPage>) {
      if (event.source !== tab || event.origin !== origin) return;
      removeEventListener("message", take);
      resolve(event.data);
    });
  });
}

/** Call it from a tap, since it opens a tab. It never settles if that tab is left unanswered. */
export async function moveTo(address: string): Promise<void> {
  const held = readStored<AddressKey | undefined>(ADDRESS_KEY, undefined);
  if (!held) {
    throw new Error("This browser has nothing from the old address. Is the game open in another?");
  }
  const tab = open(`${address}/#arrive=${held.id}`);
  if (!tab) throw new Error("The browser would not open a new tab. Allow pop-ups, and try again.");

  const { origin } = new URL(address);
  const expected = bytesToHex(hmac(sha256, utf8ToBytes(held.key), utf8ToBytes(address)));
  let sent: Handover | undefined;
  // If the new tab is reloaded, it begins again.
  for (;;) {
    const message = await nextMessage(tab, origin);
    if (sent && "stored" in message) break;
    if (!("proof" in message) || message.proof !== expected) {
      tab.close();
      throw new Error(`${address} is not this club’s server, so it was given nothing.`);
    }
    sent = await handover();
    tab.postMessage(sent, origin);
  }
  if (!(await forget(sent))) throw new Error("More has been entered here since. Move once more.");
  new BroadcastChannel(MOVED).postMessage(address);
}
