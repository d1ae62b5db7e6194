// A branch's live events. EventSource cannot send a token, so this reads the stream with fetch.
import { engine } from "../engine/engine";
import { backend, request } from "./client";

export interface Listener {
  /** The stream has opened, or something has been appended. */
  onEvents: () => void;
  /** The stream has opened, or one of the game's branches was made, changed or adopted. */
  onBranches: () => void;
  onConnection: (connected: boolean) => void;
}

const FIRST_RETRY_DELAY = 500;
const MAX_RETRY_DELAY = 5000;
const CONNECT_TIMEOUT = 10_000;
/** The server sends a heartbeat well within this, so a longer silence is a dead connection. */
const IDLE_TIMEOUT = 40_000;

async function listen(route: string, listener: Listener, abort: AbortController): Promise<void> {
  const response = await request("GET", route, {
    signal: abort.signal,
    timeout: CONNECT_TIMEOUT,
    endless: true,
  });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  if (!reader) return;
  listener.onConnection(true);
  listener.onEvents();

  let unread = "";
  for (;;) {
    const watchdog = setTimeout(() => abort.abort(), IDLE_TIMEOUT);
    const { done, value } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return;
    const messages = (unread + value).split("\n\n");
    unread = messages.pop() ?? "";
    if (messages.some((message) => /^event: branches$/m.test(message))) listener.onBranches();
    if (messages.some((message) => /^id:/m.test(message))) listener.onEvents();
  }
}

/**
 * Follows a stream until the returned function is called, reconnecting as needed. A hidden tab
 * closes its stream, since a browser allows only six connections to a host.
 */
export function follow(route: () => string, listener: Listener): () => void {
  if (backend.local) {
    return engine.changed.watch(() => {
      listener.onBranches();
      listener.onEvents();
    });
  }
  let current = new AbortController();
  let retry: number | undefined;
  let pause = FIRST_RETRY_DELAY;

  function disconnect(): void {
    const old = current;
    current = new AbortController();
    clearTimeout(retry);
    old.abort();
  }

  function onConnection(connected: boolean): void {
    if (connected) pause = FIRST_RETRY_DELAY;
    listener.onConnection(connected);
  }

  function connect(): void {
    disconnect();
    if (document.hidden) return;
    const mine = current;
    const lost = (): void => {
      if (mine !== current) return;
      onConnection(false);
      retry = setTimeout(connect, pause);
      pause = Math.min(pause * 2, MAX_RETRY_DELAY);
    };
    listen(route(), { ...listener, onConnection }, mine).then(lost, lost);
  }

  const stop = new AbortController();
  document.addEventListener("visibilitychange", connect, { signal: stop.signal });
  addEventListener("online", connect, { signal: stop.signal });
  addEventListener("offline", connect, { signal: stop.signal });
  connect();
  return () => {
    stop.abort();
    disconnect();
  };
}
