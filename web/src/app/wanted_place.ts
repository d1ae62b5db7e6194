// The address that a visitor was refused, so that joining can bring them back to it. It is stored,
// since a camera opens an invitation in a tab of its own.
import { readStored, removeStored, writeStored } from "../api/storage";
import { gameIn } from "../api/token";

const KEPT_FOR = 60 * 60 * 1000;

export function rememberPlace(): void {
  if (gameIn(location.hash)) writeStored("wanted", { href: location.hash, time: Date.now() });
}

/** That address, once. With a game, only if it is in that game. */
export function takePlace(game?: string): string | undefined {
  const { href, time } = readStored("wanted", { href: "", time: 0 });
  if (Date.now() - time > KEPT_FOR || (game && gameIn(href) !== game)) return undefined;
  removeStored("wanted");
  return href;
}
