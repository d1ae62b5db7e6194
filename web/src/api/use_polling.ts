// Keeps a resource fresh when no stream says that it has changed.
import { useEffect } from "preact/hooks";

import { Refusal } from "./client";
import type { Resource } from "./use_resource";

/** It rests while the page is hidden, and stops once the server refuses, unless it is only busy. */
export function usePolling(resource: Resource<unknown>, pause: number, wanted = true): void {
  const { loading, error, reload } = resource;
  const due = wanted && !loading && !(error instanceof Refusal && !error.busy);
  useEffect(() => {
    if (!due) return undefined;
    const timer = setInterval(() => document.hidden || reload(), pause);
    return () => clearInterval(timer);
  }, [due, pause, reload]);
}
