// Where the reader is in a battle, the ways to move, and the frame to show there.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { asError } from "../api/client";
import { placeOf } from "../battle/names";
import type { Direction, Frame, Reel } from "./reel";

export type Stride = "action" | "phase" | "turn";

export interface Playhead {
  /** Where the reader has asked to be. The frame follows as soon as it can. */
  at: number;
  /** True at the end of the line, where the review keeps up with play. */
  live: boolean;
  frame?: Frame;
  error?: Error;
  seek: (action: number) => void;
  step: (direction: Direction, stride?: Stride) => void;
  seekTurn: (turn: number) => void;
  retry: () => void;
}

const HEADINGS = { phase: ["turn", "phase"], turn: ["turn"] };
const END = Infinity;

/** The position that an address names, if that is known without asking the server. */
function plainPosition(query: URLSearchParams): number | undefined {
  const at = query.get("at");
  if (at) return /^a\d+$/.test(at) ? placeOf(at) : undefined;
  return query.has("turn") || query.has("phase") ? undefined : END;
}

function locate(reel: Reel, query: URLSearchParams): Promise<number> {
  const given = (name: string): string | undefined => query.get(name) ?? undefined;
  return reel.locate({ at: given("at"), turn: given("turn"), phase: given("phase") });
}

export function usePlayhead(reel: Reel, query: URLSearchParams, unit?: string): Playhead {
  const [wanted, setWanted] = useState(plainPosition(query));
  const [frame, setFrame] = useState<Frame>();
  const [error, setError] = useState<Error>();
  const [attempt, setAttempt] = useState(0);
  const at = Math.min(wanted ?? END, reel.last);
  const latest = useRef(at);
  const moves = useRef(Promise.resolve());
  const loads = useRef(Promise.resolve());
  latest.current = at;

  const fail = (thrown: unknown): void => setError(asError(thrown));

  function seek(action: number): void {
    latest.current = Math.max(0, Math.min(action, reel.last));
    setWanted(action >= reel.last ? END : latest.current);
  }

  /** Moves are made in order, so that quick key presses each count. */
  function move(find: () => Promise<number>): void {
    moves.current = moves.current.then(find).then(seek, fail);
  }

  useLayoutEffect(() => {
    const plain = plainPosition(query);
    if (plain === undefined) move(() => locate(reel, query));
    else setWanted(plain);
  }, [query]);

  // One frame loads at a time, and those that a dragged slider has already passed are skipped.
  useLayoutEffect(() => {
    if (wanted === undefined) return undefined;
    let passed = false;
    const load = async (): Promise<void> => {
      if (passed) return;
      setFrame(await reel.frame(at, unit));
      setError(undefined);
    };
    loads.current = loads.current.then(load).catch(fail);
    return () => {
      passed = true;
    };
  }, [reel, at, wanted === undefined, unit, attempt]);

  useEffect(() => {
    // A failure here shows if the reader takes the step.
    if (frame?.at === at) reel.prefetch(at, unit).catch(() => undefined);
  }, [frame]);

  return {
    at,
    live: wanted === END,
    frame,
    error,
    seek,
    step: (direction, stride = "action") =>
      move(() =>
        stride === "action"
          ? reel.step(latest.current, direction, unit)
          : reel.heading(latest.current, direction, HEADINGS[stride]),
      ),
    seekTurn: (turn) =>
      move(async () => {
        const endOfLast = await reel.locate({ turn: Math.max(0, turn - 1) });
        return turn === 0 ? endOfLast : reel.heading(endOfLast, 1, HEADINGS.turn);
      }),
    retry: () => {
      setWanted(wanted ?? END);
      setAttempt(attempt + 1);
    },
  };
}
