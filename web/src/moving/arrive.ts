// The new address's side of a move: see handover.ts.
import { get, path, post, Refusal } from "../api/client";
import { readStored, writeStored } from "../api/storage";
import { type GuestPass, guestPasses, keepGuestPass, signIn, token } from "../api/token";
import type { Membership, Reply } from "../api/types";
import { isWaiting, type OutboxEntry } from "../outbox/entry";
import { EntryStore } from "../outbox/entry_store";
import { noteUsed, ownAddress } from "./addresses";
import type { Handover, ToOldPage } from "./handover";

const MAYBE_SENT =
  "You have joined under another name, and the server may have this already. Send it again only if the journal lacks it";

export interface Arrival {
  handover: Handover;
  /** The tokens that this browser will hold. */
  token: string;
  guestPasses: Record<string, GuestPass>;
  /** As whom it will carry on, if the server knows them. */
  name?: string;
}

function tell(message: ToOldPage): void {
  // Neither message is of use to any page but the one that holds the key.
  (window.opener as Window | null)?.postMessage(message, "*");
}

async function receive(keyId: string): Promise<Handover> {
  if (!window.opener) {
    throw new Error(
      "The old tab has been closed. Scan the umpire’s code for the new address again.",
    );
  }
  const body = { id: keyId, url: ownAddress() };
  tell(await post<Reply<"proveAddress">>("/addresses/proof", body));
  return new Promise((resolve) => {
    addEventListener("message", ({ source, data }: MessageEvent<Handover>) => {
      if (source === window.opener) resolve(data);
    });
  });
}

async function holderOf(secret: string, game?: string): Promise<Membership | undefined> {
  if (!secret) return undefined;
  const headers = { Authorization: `Bearer ${secret}` };
  try {
    return await get<Membership>(game ? path`/games/${game}/me` : "/me", { headers });
  } catch (thrown) {
    if (thrown instanceof Refusal && thrown.status < 500) return undefined;
    throw thrown;
  }
}

/** The token that is brought, unless it has been revoked, as by joining again at this address. */
async function prefersBrought(brought: string, here: string): Promise<boolean> {
  return !here || here === brought || !!(await holderOf(brought));
}

/** Waits for the old page's handover, and works out what would come of it. Nothing is stored. */
export async function planArrival(keyId: string): Promise<Arrival> {
  const handover = await receive(keyId);
  const passes = { ...guestPasses.value };
  for (const [game, pass] of Object.entries(handover.guestPasses)) {
    if (await prefersBrought(pass.token, passes[game]?.token ?? token.value)) passes[game] = pass;
  }
  const secret = (await prefersBrought(handover.token, token.value)) ? handover.token : token.value;

  // A member who has come back as a guest meanwhile is a member again.
  const games = new Set(handover.entries.filter(isWaiting).map(({ game }) => game));
  const asGuest = [...games].filter((game) => passes[game] && !handover.guestPasses[game]);
  const dropped = asGuest.length > 0 && (await holderOf(handover.token)) ? asGuest : [];
  const kept = Object.fromEntries(Object.entries(passes).filter(([id]) => !dropped.includes(id)));

  const game = [...games].at(-1);
  const pass = game ? kept[game] : Object.values(kept).at(-1);
  const me = await holderOf(game ? (pass?.token ?? secret) : secret || (pass?.token ?? ""), game);
  return { handover, token: secret, guestPasses: kept, name: me?.name };
}

/** The server knows a second sending for what it is only if it comes from the same person. */
function unpacked(entry: OutboxEntry, { handover, guestPasses: passes }: Arrival): OutboxEntry {
  const file = handover.files[entry.key];
  const samePerson = handover.guestPasses[entry.game]?.name === passes[entry.game]?.name;
  return {
    ...entry,
    blob: file && new Blob([file.bytes], { type: file.type }),
    hold: entry.inDoubt && !samePerson ? { reason: MAYBE_SENT } : entry.hold,
  };
}

export async function arrive(arrival: Arrival): Promise<void> {
  const { entries, stored, from } = arrival.handover;
  // The tokens go first, since another tab sends an entry as soon as it is stored.
  for (const game of Object.keys({ ...guestPasses.value, ...arrival.guestPasses })) {
    keepGuestPass(game, arrival.guestPasses[game]);
  }
  if (arrival.token) signIn(arrival.token);
  for (const [key, value] of Object.entries(stored)) {
    if (readStored<unknown>(key, null) === null) writeStored(key, value);
  }
  noteUsed(from);

  const stores = [...new Set(entries.map(({ game }) => game))].map(async (game) => {
    const store = EntryStore.of(game);
    await store.adopt(
      entries.filter((one) => one.game === game).map((one) => unpacked(one, arrival)),
    );
    return store;
  });
  if ((await Promise.all(stores)).every(({ durable }) => durable.value)) tell({ stored: true });
}
