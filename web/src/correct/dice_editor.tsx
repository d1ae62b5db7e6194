// An action's dice as buttons: tap the one that is wrong, and then what it showed.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { ActionRecord, Fields, Throw } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { labelOf, typeOf } from "../battle/names";
import { faceOf, faceText, summaryRange } from "../battle/pools";
import { FaceKeys, Keypad } from "../table/sheet/keypad";
import { classes } from "../ui/classes";
import { humanize, spaced } from "../ui/words";
import "./correct.css";

interface Props {
  screen: GameScreenProps;
  action: ActionRecord;
  /** The fields that now differ from the action's. */
  changes: Fields;
  onChange: (changes: Fields) => void;
}

/** A face may show several of a symbol, so the rules are left to say what is too many. */
const MOST_OF_A_PART = 1000;

/** A field that holds a roll's faces, or else its count, its total or one of its parts. */
interface RollField {
  name: string;
  thrown: Throw;
  /** As entered, so with any faces that were struck out. */
  values: number[];
}

function numbersIn(entered: Fields[string], name: string, { step, pool }: Throw): number[] {
  return String(entered)
    .split(",")
    .map((text) => (name === step ? faceOf(pool, text) : Number(text)));
}

/** Only dice from the table can have been misread. */
export function rollFields({ throws, fields }: ActionRecord): RollField[] {
  const rolls = new Map<string, RollField>();
  for (const thrown of throws.filter(({ sources }) => !sources.includes("server"))) {
    const parts = ["count", "total", ...(thrown.parts ?? []).map(({ name }) => name)];
    for (const name of [thrown.step, ...parts.map((part) => `${thrown.step}.${part}`)]) {
      const entered = fields?.[name];
      if (entered === undefined || rolls.has(name)) continue;
      rolls.set(name, { name, thrown, values: numbersIn(entered, name, thrown) });
    }
  }
  return [...rolls.values()];
}

export function DiceEditor({ screen, action, changes, onChange }: Props): JSX.Element {
  const [chosen, choose] = useState<{ name: string; index: number }>();

  function roll({ name, thrown, values }: RollField): JSX.Element {
    const { pool, reading, step } = thrown;
    const byFace = name === step;
    const now = name in changes ? numbersIn(changes[name] ?? "", name, thrown) : values;
    const successes = byFace && reading === "successes" ? pool.hits : [];
    const summary = humanize(name.slice(step.length + 1));
    const isPart = !!thrown.parts?.some((part) => name === `${step}.${part.name}`);
    const textOf = (value: number): string => (byFace ? faceText(pool, value) : String(value));
    const index = chosen?.name === name ? chosen.index : undefined;

    function set(value: number): void {
      const next = now.map((old, at) => (at === index ? value : old));
      const others = Object.entries(changes).filter(([other]) => other !== name);
      const faces = pool.marks ? next.map(textOf).join(",") : next;
      if (next.join() !== values.join()) others.push([name, byFace ? faces : value]);
      onChange(Object.fromEntries(others));
      choose(undefined);
    }

    return (
      <div key={name} class="stack tight">
        <p class="field-label">
          {labelOf(typeOf(screen.system, action)?.steps, step, screen.state)}
          {isPart && `: ${summary}`}
        </p>
        <div class="die-buttons">
          {now.map((value, at) => (
            <button
              key={at}
              type="button"
              class={classes(
                "die",
                successes.includes(value) && "success",
                value !== values[at] && "changed",
                byFace && !!pool.marks && "named",
              )}
              aria-label={`${byFace ? `Die ${at + 1}` : summary}: ${textOf(value)}`}
              aria-pressed={at === index}
              onClick={() => choose(at === index ? undefined : { name, index: at })}
            >
              {spaced(textOf(value))}
            </button>
          ))}
        </div>
        {index !== undefined && (
          <>
            <p class="soft small">It should be:</p>
            {byFace || reading === "chosen" ? (
              <FaceKeys pool={pool} reading={reading} onKey={set} />
            ) : (
              <Keypad
                label={summary}
                {...summaryRange(pool, reading)}
                {...(isPart && { highest: MOST_OF_A_PART })}
                around={now[index]}
                onKey={set}
              />
            )}
          </>
        )}
      </div>
    );
  }

  return <>{rollFields(action).map(roll)}</>;
}
