// Where the reader is in a battle, the ways to move, and the frame to show there.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { asError } from "../api/client";
import type { Direction, Frame, FrameCache } from "./frame_cache";

export type StepSize = "action" | "phase" | "turn";

export interface Cursor {
  /** Where the reader has asked to be. The frame follows as soon as it can. */
  at: number;
  /** True at the end of the line, where the review keeps up with play. */
  live: boolean;
  frame?: Frame;
  error?: Error;
  seek: (place: number) => void;
  /** Goes to the next of these actions, which are in play order. */
  seekNext: (ids: string[]) => void;
  step: (direction: Direction, size?: StepSize) => void;
  seekTurn: (turn: number) => void;
  /** Goes to the end of this turn, or from there to the end of the next. */
  seekEndOfTurn: () => void;
  retry: () => void;
}

const HEADINGS = { phase: ["turn", "phase"], turn: ["turn"] };
const END = Infinity;

/** The moment that an address names. With none, it means the end of the line. */
function pointIn(query: URLSearchParams): Record<string, string> | undefined {
  const given = [...query].filter(([name]) => ["at", "turn", "phase"].includes(name));
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

export function useCursor(frames: FrameCache, query: URLSearchParams, unit?: string): Cursor {
  const [wanted, setWanted] = useState(pointIn(query) ? undefined : END);
  const [frame, setFrame] = useState<Frame>();
  const [error, setError] = useState<Error>();
  const [attempt, setAttempt] = useState(0);
  const at = Math.min(wanted ?? END, frames.last);
  const latest = useRef(at);
  const moves = useRef(Promise.resolve());
  const loads = useRef(Promise.resolve());
  const shown = useRef<{ frames: FrameCache; frame: Frame }>();
  latest.current = at;

  const fail = (thrown: unknown): void => setError(asError(thrown));

  /** Stays at that place as play goes on, even if it is now the last. */
  function pin(place: number): void {
    latest.current = Math.max(0, Math.min(place, frames.last));
    setWanted(latest.current);
  }

  function seek(place: number): void {
    pin(place);
    if (place >= frames.last) setWanted(END);
  }

  /** Moves are made in order, so that quick key presses each count. */
  function move(find: () => Promise<number>, go = seek): void {
    moves.current = moves.current.then(find).then(go, fail);
  }

  async function endOfTurn(): Promise<number> {
    const next = await frames.step(latest.current, 1);
    return frames.locate({ turn: (await frames.frame(next)).state.turn });
  }

  useLayoutEffect(() => {
    const point = pointIn(query);
    if (point) move(() => frames.locate(point), pin);
    else setWanted(END);
  }, [query]);

  // One frame loads at a time, and those that a dragged slider has already passed are skipped.
  useLayoutEffect(() => {
    if (wanted === undefined) return undefined;
    let passed = false;
    const load = async (): Promise<void> => {
      if (passed) return;
      // An insertion or a move shifts places, and the reader should stay on the same action.
      const old = shown.current;
      const stale = old && old.frames !== frames && old.frame.at === wanted;
      const place = stale ? await frames.locate({ at: old.frame.state.at }) : at;
      const loaded = await frames.frame(place, unit);
      shown.current = { frames, frame: loaded };
      if (place !== at) setWanted((now) => (now === wanted ? place : now));
      setFrame(loaded);
      setError(undefined);
    };
    loads.current = loads.current.then(load).catch(fail);
    return () => {
      passed = true;
    };
  }, [frames, at, wanted === undefined, unit, attempt]);

  useEffect(() => {
    // A failure here shows if the reader takes the step.
    if (frame?.at === at) frames.prefetch(at, unit).catch(() => undefined);
  }, [frame]);

  return {
    at,
    live: wanted === END,
    frame,
    error,
    seek,
    step: (direction, size = "action") =>
      move(() =>
        size === "action"
          ? frames.step(latest.current, direction, unit)
          : frames.heading(latest.current, direction, HEADINGS[size]),
      ),
    seekNext: (ids) => move(() => frames.nextOf(ids, latest.current), pin),
    seekTurn: (turn) => move(() => frames.startOfTurn(turn), pin),
    seekEndOfTurn: () => move(endOfTurn, pin),
    retry: () => {
      setWanted(wanted ?? END);
      setAttempt(attempt + 1);
    },
  };
}
