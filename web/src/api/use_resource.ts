// Something fetched for a component, and fetched again when what it depends on changes.
import { useCallback, useEffect, useState } from "preact/hooks";

import { asError } from "./client";

export interface Resource<T> {
  /** The last value that arrived. It stays while a newer one loads, or fails to. */
  value?: T;
  error?: Error;
  loading: boolean;
  reload: () => void;
}

export function useResource<T>(
  load: (signal: AbortSignal) => Promise<T>,
  inputs: readonly unknown[],
): Resource<T> {
  const [state, setState] = useState<Omit<Resource<T>, "reload">>({ loading: true });
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    const abort = new AbortController();
    setState(({ value }) => ({ value, loading: true }));
    load(abort.signal).then(
      (value) => {
        if (!abort.signal.aborted) setState({ value, loading: false });
      },
      (thrown: unknown) => {
        if (abort.signal.aborted) return;
        setState(({ value }) => ({ value, error: asError(thrown), loading: false }));
      },
    );
    return () => abort.abort();
  }, [...inputs, attempt]);

  const reload = useCallback(() => setAttempt((count) => count + 1), []);
  return { ...state, reload };
}

export interface Task {
  busy: boolean;
  error?: Error;
  run: (work: () => Promise<unknown>) => void;
}

/** Work that a button starts: whether it is under way, and how it failed. */
export function useTask(): Task {
  const [state, setState] = useState<Omit<Task, "run">>({ busy: false });
  const run = useCallback((work: () => Promise<unknown>) => {
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (thrown: unknown) => setState({ busy: false, error: asError(thrown) }),
    );
  }, []);
  return { ...state, run };
}
