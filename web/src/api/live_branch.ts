// A branch's latest state, kept up to date for as long as a screen shows it.
import { asError, get, Refusal, UNAUTHORIZED } from "./client";
import { follow } from "./stream";
import type { State } from "./types";
import { Watched } from "./watched";

const PAUSE_AFTER_FAILURE = 2000;
const PATIENCE = 15_000;

/** Asking again would look to the server like guessing at tokens. */
function isShutOut(thrown: unknown): boolean {
  return thrown instanceof Refusal && thrown.status === UNAUTHORIZED;
}

export class LiveBranch {
  readonly state = new Watched<State | undefined>(undefined);
  readonly error = new Watched<Error | undefined>(undefined);
  readonly connected = new Watched(true);

  private open = false;
  private fetching = false;
  private stale = false;
  private retry?: number;
  private stopFollowing?: () => void;

  constructor(private readonly base: string) {}

  /** Returns the way to stop. */
  start(): () => void {
    this.open = true;
    this.refresh();
    return () => {
      this.open = false;
      clearTimeout(this.retry);
      this.stopFollowing?.();
    };
  }

  /** Takes a state that came with the reply to a write, unless a later one is known. */
  readonly accept = (state: State): void => {
    if (state.head > (this.state.value?.head ?? -1)) this.state.set(state);
  };

  /** However often it is called, one request is in flight at a time. */
  readonly refresh = (): void => {
    this.stale = true;
    if (!this.fetching) void this.fetchWhileStale();
  };

  private async fetchWhileStale(): Promise<void> {
    this.fetching = true;
    clearTimeout(this.retry);
    try {
      while (this.stale && this.open) {
        this.stale = false;
        this.accept(await get<State>(`${this.base}/state`, { patience: PATIENCE }));
        this.error.set(undefined);
        this.listen();
      }
    } catch (thrown) {
      this.error.set(asError(thrown));
      if (isShutOut(thrown)) this.stopFollowing?.();
      else this.retry = setTimeout(this.refresh, PAUSE_AFTER_FAILURE);
    }
    this.fetching = false;
  }

  private listen(): void {
    if (!this.open) return;
    this.stopFollowing ??= follow(
      () => `${this.base}/stream?after=${this.state.value?.head ?? 0}`,
      {
        onNews: this.refresh,
        onLink: (connected) => {
          this.connected.set(connected);
          // If the token has been revoked, this finds out.
          if (!connected && !this.error.value) this.refresh();
        },
      },
    );
  }
}
