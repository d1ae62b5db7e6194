// A branch's latest state, kept up to date for as long as a screen shows it.
import { asError, get, Refusal, UNAUTHORIZED } from "./client";
import { follow } from "./stream";
import type { State } from "./types";
import { Watched } from "./watched";

const RETRY_DELAY = 2000;
const TIMEOUT = 15_000;

/** Such a request is never retried: the server would take the retries for token guessing. */
function isUnauthorized(thrown: unknown): boolean {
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

  constructor(
    private readonly base: string,
    private readonly onBranches: () => void,
  ) {}

  /** Returns a function that stops it. */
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
        this.accept(await get<State>(`${this.base}/state`, { timeout: TIMEOUT, direct: true }));
        this.error.set(undefined);
        this.listen();
      }
    } catch (thrown) {
      this.error.set(asError(thrown));
      if (isUnauthorized(thrown)) this.stopFollowing?.();
      else this.retry = setTimeout(this.refresh, RETRY_DELAY);
    }
    this.fetching = false;
  }

  private listen(): void {
    if (!this.open) return;
    this.stopFollowing ??= follow(
      () => `${this.base}/stream?branches=true&after=${this.state.value?.head ?? 0}`,
      {
        onEvents: this.refresh,
        onBranches: this.onBranches,
        onConnection: (connected) => {
          this.connected.set(connected);
          // If the token has been revoked, this finds out.
          if (!connected && !this.error.value) this.refresh();
        },
      },
    );
  }
}
