// The bearer tokens that this browser holds: the owner's or a club member's, which serves for every
// game, and one for each game that it has joined as a guest.
import { removeStored, readStored, writeStored } from "./storage";
import { Watched } from "./watched";

export interface GuestPass {
  token: string;
  title: string;
  name: string;
}

/** Release 0.1.0 kept a guest's here too. */
export const token = new Watched(readStored("token", ""));
/** By game. */
export const guestPasses = new Watched(readStored<Record<string, GuestPass>>("guest-passes", {}));
/** The token that the server last said it does not know. */
export const refusedToken = new Watched("");

/** The token for a game, or with none for the club. */
export function tokenFor(game?: string): string {
  return (game && guestPasses.value[game]?.token) || token.value;
}

/** The game that a route, or the page's address, is about. */
export function gameIn(route: string): string | undefined {
  const id = /^#?\/games\/([^/?]+)/.exec(route)?.[1];
  return Object.keys(guestPasses.value).find((game) => encodeURIComponent(game) === id) ?? id;
}

export function signIn(secret: string): void {
  writeStored("token", secret);
  token.set(secret);
}

/** With no pass, the game's is forgotten. */
export function keepGuestPass(game: string, pass?: GuestPass): void {
  // Read again, since another tab may have joined another game.
  const stored = readStored<Record<string, GuestPass>>("guest-passes", {});
  const others = Object.entries(stored).filter(([id]) => id !== game);
  const passes = Object.fromEntries(pass ? [...others, [game, pass]] : others);
  writeStored("guest-passes", passes);
  guestPasses.set(passes);
}

export function signOut(): void {
  removeStored("token");
  removeStored("guest-passes");
  guestPasses.set({});
  token.set("");
}
