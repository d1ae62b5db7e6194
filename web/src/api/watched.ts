// A value that lives outside the components, and redraws those that use it when it changes.
import { useLayoutEffect, useState } from "preact/hooks";

export class Watched<T> {
  private readonly watchers = new Set<() => void>();

  constructor(private current: T) {}

  get value(): T {
    return this.current;
  }

  set(value: T): void {
    if (value === this.current) return;
    this.current = value;
    for (const watcher of [...this.watchers]) watcher();
  }

  /** Returns a function that removes the watcher. */
  watch(watcher: () => void): () => void {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }
}

export function useWatched<T>(watched: Watched<T>): T {
  const [, redraw] = useState(watched.value);
  useLayoutEffect(() => {
    redraw(watched.value);
    return watched.watch(() => redraw(watched.value));
  }, [watched]);
  return watched.value;
}
