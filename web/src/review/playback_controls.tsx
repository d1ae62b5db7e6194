// The buttons, slider, keys and autoplay that move through a battle.
import {
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  ChevronsLeft,
  ChevronsRight,
  Pause,
  Play,
} from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";

import { Button } from "../ui/button";
import type { Frame, FrameCache } from "./frame_cache";
import type { Cursor } from "./use_cursor";

interface Props {
  frames: FrameCache;
  cursor: Cursor;
  frame: Frame;
}

/** How long autoplay stays on an action, in milliseconds. One with dice takes longer to read. */
const AUTOPLAY_DELAY = { quiet: 350, dice: 1600 };
const SPEEDS = [0.5, 1, 2, 4];

/** Whether the key belongs to something else on the page. */
function isTaken(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return true;
  const owners = event.key === " " ? "button, a, summary, " : "";
  const target = event.target as Element;
  return target.closest(`${owners}input:not([type=range]), select, textarea, dialog`) !== null;
}

function useKeys(cursor: Cursor, togglePlaying: () => void): void {
  useLayoutEffect(() => {
    function press(event: KeyboardEvent): void {
      const size = event.shiftKey ? "phase" : "action";
      const keys: Record<string, (() => void) | undefined> = {
        ArrowLeft: () => cursor.step(-1, size),
        ArrowRight: () => cursor.step(1, size),
        PageUp: () => cursor.step(-1, "turn"),
        PageDown: () => cursor.step(1, "turn"),
        Home: () => cursor.seekTurn(0),
        End: () => (event.shiftKey ? cursor.seekEndOfTurn() : cursor.seek(Infinity)),
        " ": togglePlaying,
      };
      const act = keys[event.key];
      if (!act || isTaken(event)) return;
      event.preventDefault();
      act();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

export function PlaybackControls({ frames, cursor, frame }: Props): JSX.Element {
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const { at, step, seek, seekTurn } = cursor;
  const lastListed = frame.nearby.at(-1);
  const atEnd = !frame.hasLater && (!lastListed || frame.at >= lastListed.place);

  const { first_turn: firstTurn, last_turn: lastTurn } = frames.end;
  const turns = useMemo(
    () =>
      Array.from({ length: lastTurn - firstTurn + 1 }, (_, index) => (
        <option key={index} value={firstTurn + index}>
          Turn {firstTurn + index}
        </option>
      )),
    [firstTurn, lastTurn],
  );

  function togglePlaying(): void {
    if (!playing && atEnd) seekTurn(0);
    setPlaying(!playing);
  }
  useKeys(cursor, togglePlaying);

  useEffect(() => {
    if (!playing) return undefined;
    const delay = atEnd || frame.action?.throws.length ? AUTOPLAY_DELAY.dice : AUTOPLAY_DELAY.quiet;
    const timer = setTimeout(() => (atEnd ? setPlaying(false) : step(1)), delay / speed);
    return () => clearTimeout(timer);
  }, [playing, frame, speed]);

  return (
    <div class="playback" role="group" aria-label="Move through the battle">
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={`Action ${at} of ${frames.last}, turn ${frame.state.turn}`}
        min={0}
        max={frames.last}
        value={at}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <select
        class="playback-turn"
        aria-label="Turn"
        value={frame.state.turn}
        onChange={(event) => seekTurn(Number(event.currentTarget.value))}
      >
        <option value={0}>Set-up</option>
        {turns}
      </select>
      <Button compact kind="quiet" onClick={cursor.seekEndOfTurn}>
        End of turn
      </Button>
      <div class="playback-buttons" data-repeats>
        <Button
          kind="quiet"
          icon={ChevronFirst}
          label="Previous turn"
          onClick={() => step(-1, "turn")}
        />
        <Button
          kind="quiet"
          icon={ChevronsLeft}
          label="Previous phase"
          onClick={() => step(-1, "phase")}
        />
        <Button kind="quiet" icon={ChevronLeft} label="Previous action" onClick={() => step(-1)} />
        <Button
          kind="primary"
          icon={playing ? Pause : Play}
          label={playing ? "Pause" : "Play"}
          onClick={togglePlaying}
        />
        <Button kind="quiet" icon={ChevronRight} label="Next action" onClick={() => step(1)} />
        <Button
          kind="quiet"
          icon={ChevronsRight}
          label="Next phase"
          onClick={() => step(1, "phase")}
        />
        <Button kind="quiet" icon={ChevronLast} label="Next turn" onClick={() => step(1, "turn")} />
      </div>
      <select
        class="playback-speed"
        aria-label="Speed of autoplay"
        value={speed}
        onChange={(event) => setSpeed(Number(event.currentTarget.value))}
      >
        {SPEEDS.map((times) => (
          <option key={times} value={times}>
            Speed ×{times}
          </option>
        ))}
      </select>
    </div>
  );
}
