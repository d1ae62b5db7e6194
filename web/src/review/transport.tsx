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

import { placeOf } from "../battle/names";
import { Button } from "../ui/button";
import type { Frame, Reel } from "./reel";
import type { Playhead } from "./use_playhead";

interface Props {
  reel: Reel;
  playhead: Playhead;
  frame: Frame;
}

/** How long autoplay stays on an action, in milliseconds. One with dice takes longer to read. */
const DWELL = { quiet: 350, dice: 1600 };
const SPEEDS = [0.5, 1, 2, 4];

/** Whether the key belongs to something else on the page. */
function isTaken(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return true;
  const owners = event.key === " " ? "button, a, summary, " : "";
  const target = event.target as Element;
  return target.closest(`${owners}input:not([type=range]), select, textarea, dialog`) !== null;
}

function useKeys(playhead: Playhead, togglePlaying: () => void): void {
  useLayoutEffect(() => {
    function press(event: KeyboardEvent): void {
      const stride = event.shiftKey ? "phase" : "action";
      const keys: Record<string, (() => void) | undefined> = {
        ArrowLeft: () => playhead.step(-1, stride),
        ArrowRight: () => playhead.step(1, stride),
        PageUp: () => playhead.step(-1, "turn"),
        PageDown: () => playhead.step(1, "turn"),
        Home: () => playhead.seekTurn(0),
        End: () => playhead.seek(Infinity),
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

export function Transport({ reel, playhead, frame }: Props): JSX.Element {
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const { at, step, seek, seekTurn } = playhead;
  const lastListed = frame.nearby.at(-1);
  const atEnd = !frame.hasLater && (!lastListed || frame.at >= placeOf(lastListed.id));

  const turns = useMemo(
    () =>
      Array.from({ length: reel.end.last_turn + 1 }, (_, turn) => (
        <option key={turn} value={turn}>
          {turn === 0 ? "Set-up" : `Turn ${turn}`}
        </option>
      )),
    [reel],
  );

  function togglePlaying(): void {
    if (!playing && atEnd) seekTurn(0);
    setPlaying(!playing);
  }
  useKeys(playhead, togglePlaying);

  useEffect(() => {
    if (!playing) return undefined;
    const dwell = atEnd || frame.play?.throws.length ? DWELL.dice : DWELL.quiet;
    const timer = setTimeout(() => (atEnd ? setPlaying(false) : step(1)), dwell / speed);
    return () => clearTimeout(timer);
  }, [playing, frame, speed]);

  return (
    <div class="transport" role="group" aria-label="Move through the battle">
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={`Action ${at} of ${reel.last}, turn ${frame.state.turn}`}
        min={0}
        max={reel.last}
        value={at}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <select
        class="transport-turn"
        aria-label="Turn"
        value={frame.state.turn}
        onChange={(event) => seekTurn(Number(event.currentTarget.value))}
      >
        {turns}
      </select>
      <div class="transport-buttons">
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
        class="transport-speed"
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
