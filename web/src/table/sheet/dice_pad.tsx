// Takes one roll: face by face, or only as what it came to, or from the server.
import { Dices } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { ActionType, Pool, Prompt, Reading, State } from "../../api/types";
import { hasServer } from "../../app/edition";
import { Dice } from "../../battle/dice";
import { FieldInput, plainField } from "../../battle/field_input";
import { described, labelOf, nameOf } from "../../battle/names";
import { describePool, faceOf, faceText, listFaces, summaryRange } from "../../battle/pools";
import { Button } from "../../ui/button";
import { capital, humanize } from "../../ui/words";
import type { Stated } from "../verbs";
import { type Answers, facesOf } from "./answers";
import { FaceKeys, Keypad } from "./keypad";

interface Props {
  type: ActionType;
  state: State;
  answers: Answers;
  prompt: Prompt;
  pool: Pool;
  /** False while the prompt may be one that has just been answered. */
  current: boolean;
  onFace: (face: string) => void;
  onValues: (fields: Stated) => void;
  onServerRoll?: () => void;
}

/** Nobody taps more dice than this one by one, so the pad opens on their count. */
const MANY_DICE = 24;

/** What the roll comes to when its faces were not noted, if it can be given so. */
function summaryName({ type, prompt: { field, reading } }: Props): string | undefined {
  if (reading === "successes") return capital(described(type.steps, field)?.many ?? "hits");
  if (reading === "total") return "Total";
  if (reading === "symbols") return "Symbols";
  return reading === "chosen" ? "Chosen die" : undefined;
}

function SymbolCounts({ prompt, pool, onValues }: Props): JSX.Element {
  const [counts, setCounts] = useState<Stated>({});
  const symbols = pool.marks?.symbols ?? [];
  function submit(event: Event): void {
    event.preventDefault();
    const fields = symbols.map((name) => [`${prompt.field}.${name}`, counts[name] || "0"] as const);
    onValues(Object.fromEntries(fields));
  }
  return (
    <form class="pad" onSubmit={submit}>
      <div class="symbol-counts">
        {symbols.map((name) => (
          <FieldInput
            key={name}
            field={plainField(name, humanize(name), { kind: "number", min: 0, default: 0 })}
            value={counts[name] ?? ""}
            onChange={(count) => setCounts((now) => ({ ...now, [name]: count }))}
          />
        ))}
      </div>
      <Button submit>Enter</Button>
    </form>
  );
}

function Summary(props: Props & { name: string }): JSX.Element {
  const { prompt, pool, name, onValues } = props;
  const { field, reading } = prompt;
  const give = (part: string, value: number): void =>
    onValues({ [`${field}.${part}`]: String(value) });
  if (reading === "symbols") return <SymbolCounts {...props} />;
  if (reading === "chosen") {
    const keep = (face: number): void =>
      pool.marks ? give(faceText(pool, face), 1) : give("total", face);
    return <FaceKeys pool={pool} onKey={keep} />;
  }
  return (
    <Keypad
      label={name}
      {...summaryRange(pool, reading)}
      onKey={(value) => give(reading === "total" ? "total" : "count", value)}
    />
  );
}

function advice(pool: Pool, summary: string | undefined, reading?: Reading): string {
  const again = pool.again && `re-rolling any ${listFaces(pool, pool.again)}`;
  // A big roll opens on this pad, where a key could be taken for a face or for the failures.
  const asked = reading === "successes" ? `How many ${summary?.toLowerCase() ?? ""}?` : "";
  if (summary) return again ? `${summary}, after ${again}` : asked;
  const notes = [
    again && `${again} comes next`,
    pool.criticals && `${listFaces(pool, pool.criticals)} is critical`,
  ];
  return capital(notes.filter(Boolean).join("; "));
}

export function DicePad(props: Props): JSX.Element {
  const { type, state, prompt, pool, answers, onFace, onServerRoll } = props;
  const [wantsBrief, setWantsBrief] = useState(pool.dice > MANY_DICE);
  const { field, reading } = prompt;
  const earlier = facesOf(answers, field);
  const loose = answers.loose.map((text) => faceOf(pool, text));
  const faces = [...earlier.map((text) => faceOf(pool, text)), ...loose];
  const name = summaryName(props);
  const mayBeBrief = !!name && faces.length === 0 && (pool.dice > 1 || !!pool.again);
  const brief = wantsBrief && mayBeBrief ? name : undefined;
  const hint = advice(pool, brief, reading);

  return (
    <div class="pad">
      <p class="pad-ask" role="status">
        <span class="soft small">{labelOf(type.steps, field, state)}</span>
        <strong>
          {reading === "drawn"
            ? `Draw ${pool.dice} from the ${pool.marks?.name ?? "bag"}`
            : `Roll ${describePool(pool, reading)}`}
        </strong>
        {hint && <span class="small">{hint}</span>}
      </p>
      {brief ? (
        <Summary {...props} name={brief} />
      ) : (
        <>
          <Dice
            faces={faces}
            pool={earlier.length > 0 ? { ...pool, again: undefined } : pool}
            reading={reading}
            blanks={
              props.current || earlier.length === 0 ? Math.max(0, pool.dice - loose.length) : 0
            }
          />
          <FaceKeys
            pool={pool}
            reading={reading}
            drawn={loose}
            nameOf={(id) => (reading === "drawn" ? nameOf(state, id) : undefined)}
            onKey={(face) => onFace(faceText(pool, face))}
          />
        </>
      )}
      <div class="pad-ways">
        {name && (
          <Button
            compact
            disabled={!mayBeBrief}
            pressed={!!brief}
            onClick={() => setWantsBrief(!brief)}
          >
            {name} only
          </Button>
        )}
        {onServerRoll && (
          <Button compact icon={Dices} onClick={onServerRoll}>
            {hasServer ? "Server" : "Adjutant"} {reading === "drawn" ? "draws" : "rolls"}
          </Button>
        )}
      </div>
    </div>
  );
}
