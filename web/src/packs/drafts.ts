// What has been typed into a pack and not yet saved. It is kept in this browser until it is saved
// or thrown away, so that leaving the page loses nothing.
import { newKey } from "../api/client";
import { keysUnder, readStored, removeStored, writeStored } from "../api/storage";

export interface PackDraft {
  text: string;
  /** The saved pack that it would replace, as it was when the typing began. */
  saved?: { name: string; revision: string };
}

const DRAFTS = "pack-draft.";

/** The first lines of every pack, with which the manual begins. */
export const NEW_PACK = `format = 1
name = "our-game"
label = "Our game"
`;

export function readDraft(id: string): PackDraft | undefined {
  return readStored<PackDraft | undefined>(DRAFTS + id, undefined);
}

/** False if the browser will not store it, so that it lasts only while the page is open. */
export function keepDraft(id: string, draft: PackDraft): boolean {
  return writeStored(DRAFTS + id, draft);
}

export function dropDraft(id: string): void {
  removeStored(DRAFTS + id);
}

/** A saved pack's draft has the pack's name as its id. A new pack's has one that no name can be. */
export function startDraft(text: string): string {
  const id = `new.${newKey()}`;
  keepDraft(id, { text });
  return id;
}

export function draftIds(): string[] {
  return keysUnder(DRAFTS).map((key) => key.slice(DRAFTS.length));
}

function setting(name: string): RegExp {
  return new RegExp(`^(${name}\\s*=\\s*["'])([^"'\\n]*)`, "m");
}

/** To show for a draft, which may not be readable as a pack. */
export function labelIn(text: string): string {
  return setting("label").exec(text)?.[2] || "A new pack";
}

/** The pack under a name that is free, since two packs cannot share one. */
export function copyOf(text: string, name: string, taken: string[]): string {
  let free = `our-${name}`;
  for (let number = 2; taken.includes(free); number++) free = `our-${name}-${number}`;
  return text.replace(setting("name"), `$1${free}`).replace(setting("label"), "$1$2 (our copy)");
}
