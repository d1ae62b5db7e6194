// Whether the server can save, and whether it has found damage.
import { get, Refusal, serverErrors } from "../api/client";
import type { Health } from "../api/types";
import { Watched } from "../api/watched";

const PAUSE = 60_000;
/** While writes are refused, so that the page is quick to say that they no longer are. */
const SHORT_PAUSE = 3000;
const TIMEOUT = 10_000;

/** What is wrong, if anything is. It stands while the server cannot be reached. */
export const trouble = new Watched<Health | undefined>(undefined);

async function askHealth(): Promise<Health | undefined> {
  try {
    return await get<Health>("/health", { via: "server", timeout: TIMEOUT });
  } catch (thrown) {
    // A 503 has the same body, unless it is a proxy's.
    const body: object = thrown instanceof Refusal ? thrown.problem : {};
    return "writable" in body ? (body as Health) : undefined;
  }
}

/** Asks now, from time to time, and whenever a request meets an error of the server's own. */
export function startWatchingHealth(): void {
  let asking = false;
  let timer: number | undefined;
  const ask = async (): Promise<void> => {
    if (asking) return;
    asking = true;
    clearTimeout(timer);
    const health = document.hidden ? undefined : await askHealth();
    if (health) trouble.set(health.status === "ok" ? undefined : health);
    timer = setTimeout(() => void ask(), trouble.value?.writable === false ? SHORT_PAUSE : PAUSE);
    asking = false;
  };
  serverErrors.watch(() => void ask());
  document.addEventListener("visibilitychange", () => void ask());
  void ask();
}
