// Big keys for a run of numbers, or a box to type one in when the run is too long for keys.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Button } from "../../ui/button";
import { classes } from "../../ui/classes";

interface Props {
  label: string;
  lowest: number;
  highest: number;
  /** The numbers to mark as successes. */
  successes?: number[];
  onKey: (value: number) => void;
}

const MOST_KEYS = 24;
const MOST_COLUMNS = 6;
const D10 = 10;

function columnsFor(keys: number): number {
  const rows = Math.max(keys > 4 ? 2 : 1, Math.ceil(keys / MOST_COLUMNS));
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
  const { label, lowest, highest, successes, onKey } = props;
  useDigits(props);
  const count = highest - lowest + 1;
  if (count > MOST_KEYS) return <NumberBox {...props} />;
  return (
    <div class="keypad" role="group" aria-label={label} style={{ "--columns": columnsFor(count) }}>
      {Array.from({ length: count }, (_, index) => lowest + index).map((value) => (
        <button
          key={value}
          type="button"
          class={classes("key", successes?.includes(value) && "success")}
          onClick={() => onKey(value)}
        >
          {value}
        </button>
      ))}
    </div>
  );
}
