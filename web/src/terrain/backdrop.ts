// Setting the table's size, and the photo that lies under it.
import { newKey } from "../api/client";
import type { Backdrop } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";

export function keyed(): { headers: Record<string, string> } {
  return { headers: { "Idempotency-Key": newKey() } };
}

/** A backdrop replaces the last one whole, so whatever is to stay must be given again. */
export function setBackdrop(screen: GameScreenProps, backdrop: Backdrop): Promise<unknown> {
  const stated = Object.entries(backdrop).filter(([, value]) => value !== null);
  return screen.write("/actions", { do: "backdrop", ...Object.fromEntries(stated) }, keyed());
}

export function sendBackdrop(
  screen: GameScreenProps,
  photo: Blob,
  { width, depth }: Backdrop,
): Promise<unknown> {
  const headers = { ...keyed().headers, "Content-Type": photo.type };
  const query = { width: width ?? undefined, depth: depth ?? undefined };
  return screen.write("/backdrop", photo, { headers, query });
}
