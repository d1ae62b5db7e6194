// Big keys for a run of numbers, or a box to type one in when the run is too long for keys.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Pool, Reading } from "../../api/types";
import { Button } from "../../ui/button";
import { classes } from "../../ui/classes";
import { humanize } from "../../ui/words";

interface Props {
  label: string;
  lowest: number;
  highest: number;
  /** The numbers to mark as successes. */
  successes?: number[];
  /** For a count, which is tapped only once: of a long run, the keys near this are shown first. */
  around?: number;
  onKey: (value: number) => void;
}

const MAX_KEYS = 24;
const MAX_COLUMNS = 6;
const KEYS_ON_A_PAGE = 16;
const D10 = 10;

function columnsFor(keys: number): number {
  const rows = Math.max(keys > 4 ? 2 : 1, Math.ceil(keys / MAX_COLUMNS));
  return Math.ceil(keys / rows);
}

/** On a keyboard a digit is its key, and 0 is a d10's 10. */
function useDigits({ lowest, highest, onKey }: Props): void {
  useEffect(() => {
    function press(event: KeyboardEvent): void {
      const typing = event.target instanceof Element && event.target.matches("input, select");
      if (typing || event.ctrlKey || event.metaKey || !/^\d$/.test(event.key)) return;
      const value = event.key === "0" && lowest > 0 ? D10 : Number(event.key);
      if (highest <= D10 && value >= lowest && value <= highest) onKey(value);
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

function NumberBox({ label, lowest, highest, onKey }: Props): JSX.Element {
  const [typed, setTyped] = useState("");
  function submit(event: Event): void {
    event.preventDefault();
    onKey(Number(typed));
    setTyped("");
  }
  return (
    <form class="row" onSubmit={submit}>
      <input
        class="grow"
        type="number"
        inputMode="numeric"
        aria-label={label}
        placeholder={`${lowest} to ${highest}`}
        min={lowest}
        max={highest}
        required
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Button submit>Enter</Button>
    </form>
  );
}

export function Keypad(props: Props): JSX.Element {
  const { label, lowest, highest, around, successes, onKey } = props;
  const [turned, turnTo] = useState<number>();
  useDigits(props);
  const paged = highest - lowest + 1 > MAX_KEYS;
  if (paged && around === undefined) return <NumberBox {...props} />;
  const count = paged ? KEYS_ON_A_PAGE : highest - lowest + 1;
  const wanted = turned ?? Math.round((around ?? 0) - count / 2);
  const first = Math.max(lowest, Math.min(wanted, highest - count + 1));
  const turner = (text: string, by: number, atEnd: boolean): JSX.Element | false =>
    paged && (
      <button
        type="button"
        class="key worded"
        data-repeats
        disabled={atEnd}
        onClick={() => turnTo(first + by)}
      >
        {text}
      </button>
    );
  return (
    <div
      class="keypad"
      data-repeats={around === undefined || undefined}
      role="group"
      aria-label={label}
      style={{ "--columns": columnsFor(count) }}
    >
      {turner("Lower", -count, first === lowest)}
      {Array.from({ length: count }, (_, index) => first + index).map((value) => (
        <button
          key={value}
          type="button"
          class={classes("key", successes?.includes(value) && "success")}
          onClick={() => onKey(value)}
        >
          {value}
        </button>
      ))}
      {turner("Higher", count, first + count > highest)}
    </div>
  );
}

interface FaceKeysProps {
  pool: Pool;
  reading?: Reading;
  /** For a bag: the faces that have been taken out since it was described. */
  drawn?: number[];
  /** What to call a named face, if not by its name. */
  nameOf?: (name: string) => string | undefined;
  onKey: (face: number) => void;
}

/** A key for each face of a die, or each kind of thing in a bag. */
export function FaceKeys({ pool, reading, drawn = [], nameOf, onKey }: FaceKeysProps): JSX.Element {
  const successes = reading === "successes" ? pool.hits : [];
  if (!pool.marks)
    return <Keypad label="Faces" {...pool.die} successes={successes} onKey={onKey} />;
  return (
    <div class="keypad named" data-repeats role="group" aria-label="Faces">
      {pool.marks.kinds.map(({ name, count }, index) => {
        const left = count - drawn.filter((face) => face === index + 1).length;
        return (
          <button
            key={name}
            type="button"
            class={classes("key", "worded", successes.includes(index + 1) && "success")}
            onClick={() => onKey(index + 1)}
          >
            <span>{nameOf?.(name) ?? humanize(name)}</span>
            {reading === "drawn" && <small>{left > 0 ? left : "none"} left</small>}
          </button>
        );
      })}
    </div>
  );
}
