// What passes between two tabs when a browser moves to the server's new address. A browser keeps
// each address's storage apart, so only a page of the old address can read what was left there.
//
//   1. The old page opens the new one at #arrive=ID, which names the key that it holds.
//   2. The new page asks its server to prove the address under that key, and passes the proof back.
//   3. The old page checks it, and sends the handover.
//   4. The new page stores it, and says so. Only then does the old page forget its entries.
import type { GuestPass } from "../api/token";
import type { Reply } from "../api/types";
import type { OutboxEntry } from "../outbox/entry";

export const ADDRESS_KEY = "address-key";
export type AddressKey = Reply<"getAddressKey">;

/** The channel on which the old address's other tabs are told where to go. */
export const MOVED = "adjutant.moved";

export interface Handover {
  from: string;
  /** The screen that it was on, such as "#/games/g/main/table". */
  place: string;
  token: string;
  guestPasses: Record<string, GuestPass>;
  /** With those that have lately landed, to which the others may refer. */
  entries: OutboxEntry[];
  /** By entry key. A Blob would still belong to the old address's storage. */
  files: Record<string, { type: string; bytes: ArrayBuffer }>;
  /** Receipts, drafts and preferences. */
  stored: Record<string, unknown>;
}

export type ToOldPage = { proof: string } | { stored: true };
