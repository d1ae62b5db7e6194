// A value as it was when the typing last paused, so that each key is not a request.
import { useEffect, useState } from "preact/hooks";

const PAUSE = 400;

export function usePaused<T>(value: T): T {
  const [paused, setPaused] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setPaused(value), PAUSE);
    return () => clearTimeout(timer);
  }, [value]);
  return paused;
}
