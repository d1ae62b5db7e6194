// Pictures, as addresses that an <img> can show. A plain address could not send the token.
import { path, request } from "../api/client";
import { type Resource, useResource } from "../api/use_resource";

const MOST_KEPT = 60;

/** By hash, so that scrubbing back and forth fetches each once. */
const kept = new Map<string, Promise<string>>();

async function load(base: string, hash: string): Promise<string> {
  // A replay file carries its pictures.
  const embedded = document.getElementById(`image-${hash}`)?.textContent;
  if (embedded) return `data:image/jpeg;base64,${embedded}`;
  const response = await request("GET", base + path`/photos/${hash}`);
  return URL.createObjectURL(await response.blob());
}

function addressOf(base: string, hash: string): Promise<string> {
  const address = kept.get(hash) ?? load(base, hash);
  address.catch(() => kept.delete(hash));
  kept.delete(hash);
  kept.set(hash, address);
  const [oldest] = kept;
  if (oldest && kept.size > MOST_KEPT) {
    kept.delete(oldest[0]);
    oldest[1].then((url) => URL.revokeObjectURL(url)).catch(() => undefined);
  }
  return address;
}

/** It is asked for again when the connection comes back. */
export function useImage(
  { base, connected }: { base: string; connected: boolean },
  hash: string | null,
): Resource<string | undefined> {
  return useResource(async () => (hash ? addressOf(base, hash) : undefined), [hash, connected]);
}
