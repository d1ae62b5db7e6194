// A branch's live events. EventSource cannot send a token, so this reads the stream with fetch.
import { request } from "./client";

export interface Listener {
  /** The stream has opened, or something has been appended. */
  onNews: () => void;
  onLink: (connected: boolean) => void;
}

const FIRST_PAUSE = 500;
const LONGEST_PAUSE = 5000;
const OPENING_PATIENCE = 10_000;
/** The server sends a heartbeat well within this, so a longer silence is a dead connection. */
const LONGEST_SILENCE = 40_000;

async function listen(route: string, listener: Listener, abort: AbortController): Promise<void> {
  const response = await request("GET", route, {
    signal: abort.signal,
    patience: OPENING_PATIENCE,
  });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  if (!reader) return;
  listener.onLink(true);
  listener.onNews();

  for (;;) {
    const watchdog = setTimeout(() => abort.abort(), LONGEST_SILENCE);
    const { done, value } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return;
    const heartbeat = /^[:\n]*$/.test(value);
    if (!heartbeat) listener.onNews();
  }
}

/**
 * Follows a stream until the returned function is called, reconnecting as needed. A hidden tab lets
 * go of its stream, since a browser allows only six connections to a host.
 */
export function follow(route: () => string, listener: Listener): () => void {
  let current = new AbortController();
  let retry: number | undefined;
  let pause = FIRST_PAUSE;

  function hangUp(): void {
    const old = current;
    current = new AbortController();
    clearTimeout(retry);
    old.abort();
  }

  function onLink(connected: boolean): void {
    if (connected) pause = FIRST_PAUSE;
    listener.onLink(connected);
  }

  function connect(): void {
    hangUp();
    if (document.hidden) return;
    const mine = current;
    const lost = (): void => {
      if (mine !== current) return;
      onLink(false);
      retry = setTimeout(connect, pause);
      pause = Math.min(pause * 2, LONGEST_PAUSE);
    };
    listen(route(), { ...listener, onLink }, mine).then(lost, lost);
  }

  const stop = new AbortController();
  document.addEventListener("visibilitychange", connect, { signal: stop.signal });
  addEventListener("online", connect, { signal: stop.signal });
  addEventListener("offline", connect, { signal: stop.signal });
  connect();
  return () => {
    stop.abort();
    hangUp();
  };
}
