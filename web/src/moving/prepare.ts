// What the app does while its server is in reach, so that it can move once the server is not.
import { get } from "../api/client";
import { writeStored } from "../api/storage";
import { ADDRESS_KEY, type AddressKey, MOVED } from "./handover";

const RETRY_DELAY = 5000;
/** The join page, which the browser's cache must hold. */
const KEPT_FILES = ["join", "join.js", "join.css"];

async function prepare(): Promise<void> {
  // It is taken afresh, since the one that is held may be from another club's server.
  writeStored(ADDRESS_KEY, await get<AddressKey>("/addresses/key"));
  for (const file of KEPT_FILES) await (await fetch(file, { cache: "no-cache" })).blob();
}

export function startPreparingToMove(): void {
  const attempt = (): void => {
    prepare().catch(() => setTimeout(attempt, RETRY_DELAY));
  };
  attempt();
  new BroadcastChannel(MOVED).onmessage = ({ data }: MessageEvent<string>) =>
    location.replace(`${data}/${location.hash}`);
}
