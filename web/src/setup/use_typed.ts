// What is typed in a step of the set-up. It is saved on request, and also when the step is left.
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Typed<T> {
  /** Undefined while nothing waits to be saved. */
  value?: T;
  set: (value: T | undefined) => void;
  save: () => void;
}

export function useTyped<T>(onSave: (value: T) => void): Typed<T> {
  const [value, setValue] = useState<T>();
  const latest = useRef({ value, onSave });
  latest.current.onSave = onSave;

  function set(next: T | undefined): void {
    latest.current.value = next;
    setValue(next);
  }

  function save(): void {
    const typed = latest.current.value;
    set(undefined);
    if (typed !== undefined) latest.current.onSave(typed);
  }

  useLayoutEffect(() => save, []);
  return { value, set, save };
}
