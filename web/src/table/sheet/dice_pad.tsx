// Takes one roll: face by face, or only as a count or a total, or from the server.
import { Dices } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { ActionType, Die, Pool, Prompt, Reading } from "../../api/types";
import { Dice } from "../../battle/dice";
import { described, labelOf } from "../../battle/names";
import { Button } from "../../ui/button";
import { capital, counted } from "../../ui/words";
import { type Answers, asFields, facesOf } from "./answers";
import { Keypad } from "./keypad";

interface Props {
  type: ActionType;
  answers: Answers;
  onFace: (face: number) => void;
  onValue: (field: string, value: string) => void;
}

const MOST_DICE = 1000;

/** "7 d10 needing 5 or less", "1 average die". */
export function spellPool({ dice, die, need }: Pool, reading?: Reading): string {
  const rolled = die.average ? counted(dice, "average die", "average dice") : `${dice} ${die.name}`;
  return reading === "successes" ? `${rolled} needing ${need}` : rolled;
}

/** What a roll comes to when its faces were not noted, and the field that says so. */
function summaryOf(
  type: ActionType,
  step: string,
  reading?: Reading,
): { name: string; field: string } {
  if (reading === "total") return { name: "Total", field: `${step}.total` };
  return { name: capital(described(type.steps, step)?.many ?? "hits"), field: `${step}.count` };
}

function summaryRange(pool: Pool, reading?: Reading): { lowest: number; highest: number } {
  if (reading === "total") {
    return { lowest: pool.dice * pool.die.lowest, highest: pool.dice * pool.die.highest };
  }
  const eachDie = (pool.twice.length > 0 ? 2 : 1) * (pool.extra === "none" ? 1 : 2);
  return { lowest: 0, highest: pool.extra === "chain" ? MOST_DICE : pool.dice * eachDie };
}

interface AskedProps extends Props {
  prompt: Prompt;
  pool: Pool;
  /** False while the prompt may be one that has just been answered. */
  current: boolean;
  onServerRoll: () => void;
}

export function DicePad(props: AskedProps): JSX.Element {
  const { type, prompt, pool, answers, onFace, onValue, onServerRoll } = props;
  const [inBrief, setInBrief] = useState(false);
  const { field, reading } = prompt;
  const earlier = facesOf(answers, field);
  const faces = [...earlier, ...answers.loose];
  const summary = summaryOf(type, field, reading);
  const mayBeBrief = reading !== "faces" && faces.length === 0 && pool.dice > 1;

  return (
    <div class="pad">
      <p class="pad-ask" role="status">
        <span class="soft small">{labelOf(type.steps, field)}</span>
        <strong>Roll {spellPool(pool, reading)}</strong>
      </p>
      {inBrief && mayBeBrief ? (
        <Keypad
          label={summary.name}
          {...summaryRange(pool, reading)}
          onKey={(value) => onValue(summary.field, String(value))}
        />
      ) : (
        <>
          <Dice
            faces={faces}
            pool={pool}
            reading={reading}
            blanks={
              props.current || earlier.length === 0
                ? Math.max(0, pool.dice - answers.loose.length)
                : 0
            }
          />
          <Keypad
            label="Faces"
            {...pool.die}
            successes={reading === "successes" ? pool.hits : []}
            onKey={onFace}
          />
        </>
      )}
      <div class="pad-ways">
        <Button
          compact
          disabled={!mayBeBrief}
          pressed={inBrief && mayBeBrief}
          onClick={() => setInBrief(!inBrief)}
        >
          {summary.name} only
        </Button>
        <Button compact icon={Dices} onClick={onServerRoll}>
          Server rolls
        </Button>
      </div>
    </div>
  );
}

export interface KnownRoll {
  step: string;
  die: Pick<Die, "lowest" | "highest">;
  /** How it was last asked for. */
  last?: Prompt;
}

/** When a step's die depends on the unit, the keys must cover any that it might be. */
const ANY_DIE = { lowest: 1, highest: 12 };
const ANY_COUNT = { lowest: 0, highest: 17 };

/** The rolls that can be entered without the server to ask for them. */
export function knownRolls(type: ActionType, asked: Prompt[]): KnownRoll[] {
  const rolls = new Map<string, KnownRoll>();
  for (const last of asked) {
    if (last.pool && !rolls.has(last.field))
      rolls.set(last.field, { step: last.field, die: last.pool.die, last });
  }
  for (const { name, die } of type.steps) {
    if (!rolls.has(name)) rolls.set(name, { step: name, die: die ?? ANY_DIE });
  }
  return [...rolls.values()];
}

/** With the server out of reach, the scribe says which roll it is and taps as many faces as fell. */
export function OfflinePad(
  props: Props & { rolls: KnownRoll[]; roll: KnownRoll; onRoll: (step: string) => void },
): JSX.Element {
  const { type, rolls, roll, answers, onRoll, onFace, onValue } = props;
  const { last } = roll;
  const [inBrief, setInBrief] = useState(false);
  const faces = [...facesOf(answers, roll.step), ...answers.loose];
  const summary = summaryOf(type, roll.step, last?.reading);
  const stated = asFields(answers)[summary.field];
  const brief = faces.length === 0 && (inBrief || stated !== undefined);
  return (
    <div class="pad">
      {rolls.length > 1 && (
        <select
          aria-label="Which roll"
          value={roll.step}
          onChange={(event) => onRoll(event.currentTarget.value)}
        >
          {rolls.map(({ step }) => (
            <option key={step} value={step}>
              {labelOf(type.steps, step)}
            </option>
          ))}
        </select>
      )}
      <p class="pad-ask">
        <strong>
          {brief ? `${summary.name}: ${stated ?? "?"}` : "Tap every die that was rolled"}
        </strong>
        {last?.pool && (
          <span class="soft small">Last time: {spellPool(last.pool, last.reading)}</span>
        )}
      </p>
      {brief ? (
        <Keypad
          label={summary.name}
          {...(last?.reading === "total" ? { lowest: 1, highest: MOST_DICE } : ANY_COUNT)}
          onKey={(value) => onValue(summary.field, String(value))}
        />
      ) : (
        <>
          <Dice faces={faces} blanks={1} />
          <Keypad label="Faces" {...roll.die} onKey={onFace} />
        </>
      )}
      {faces.length === 0 && stated === undefined && last?.reading !== "faces" && (
        <Button compact pressed={brief} onClick={() => setInBrief(!brief)}>
          {summary.name} only
        </Button>
      )}
    </div>
  );
}
