// One action in the journal: what was done, the dice, the sum and what came of it.
import { Copy, EyeOff, Flag, Gavel, Hourglass, Scale, TriangleAlert, Undo2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

import type { ActionRecord, State, System, Throw } from "../api/types";
import { hasServer } from "../app/edition";
import { classes } from "../ui/classes";
import { Badge } from "../ui/notice";
import { capital, clock } from "../ui/words";
import { Dice } from "./dice";
import { labelOf, sideClass, typeOf } from "./names";
import { RuleId, Sum } from "./sum";

interface Props {
  action: ActionRecord;
  system: System;
  /** Any state of the game, for the colour of the side that acts and for made-up cells. */
  state?: State;
  /** Leaves out the sum, and who entered it. */
  brief?: boolean;
  /** Only the working of an action that is still being entered. */
  unsent?: boolean;
  /** Buttons, shown at the foot. */
  children?: ComponentChildren;
}

export const STANDINGS: Record<ActionRecord["standing"], string> = {
  played: "",
  "set-aside": "Set aside",
  stranded: "No longer makes sense",
  retracted: "Undone",
  abandoned: "Left behind",
};

function usedMadeUpCell(action: ActionRecord, state: State | undefined): boolean {
  const madeUp = state?.charts.filter((cell) => cell.made_up) ?? [];
  return action.cells.some(({ chart, row, column }) =>
    madeUp.some((cell) => cell.chart === chart && cell.row === row && cell.column === column),
  );
}

function Labels({ action, state }: Pick<Props, "action" | "state">): JSX.Element {
  const sources = new Set(action.throws.flatMap((thrown) => thrown.sources));
  return (
    <>
      {action.standing !== "played" && <Badge icon={Undo2}>{STANDINGS[action.standing]}</Badge>}
      {action.prompt && action.standing === "played" && (
        <Badge tone="warn" icon={Hourglass}>
          Waiting
        </Badge>
      )}
      {action.flagged_by && (
        <Badge tone="bad" icon={Flag}>
          Changed by a correction
        </Badge>
      )}
      {action.duplicate_of && (
        <Badge tone="warn" icon={Copy}>
          Likely duplicate
        </Badge>
      )}
      {action.calculations.some((sum) => sum.overruled) && (
        <Badge tone="warn" icon={Gavel}>
          Ruling
        </Badge>
      )}
      {action.dispute && (
        <Badge tone={action.dispute.decision ? "plain" : "bad"} icon={Scale}>
          {action.dispute.decision ? "Dispute settled" : "Disputed"}
        </Badge>
      )}
      {action.secret && <Badge icon={EyeOff}>Secret</Badge>}
      {sources.has("server") && (
        <Badge tone="info">{hasServer ? "Server’s dice" : "Adjutant’s dice"}</Badge>
      )}
      {sources.has("simulated") && <Badge tone="info">Simulated dice</Badge>}
      {usedMadeUpCell(action, state) && <Badge tone="info">Made-up chart value</Badge>}
      {action.outcomes.length > 0 && <Badge>Outcome as stated</Badge>}
    </>
  );
}

function Roll({ thrown, label }: { thrown: Throw; label: string }): JSX.Element {
  return (
    <p class="entry-roll">
      {thrown.faces.length > 0 && <Dice {...thrown} />}
      <span>
        {label && `${label}: `}
        {thrown.text ?? thrown.result}
      </span>
    </p>
  );
}

export function Entry({ action, system, state, brief, unsent, children }: Props): JSX.Element {
  const steps = typeOf(system, action)?.steps;
  const actor = state?.units.find((unit) => unit.id === action.fields?.unit);
  const why = action.fields?.why;
  const look = classes(
    "entry",
    state && sideClass(state, actor?.side),
    action.standing !== "played" && "struck",
  );
  return (
    <article class={look}>
      <header hidden={unsent}>
        <p class="entry-headline">{capital(action.headline)}</p>
        <Labels action={action} state={state} />
      </header>
      {action.throws.map((thrown, index) => (
        <Roll
          key={index}
          thrown={thrown}
          label={action.throws.length > 1 ? labelOf(steps, thrown.step, state) : ""}
        />
      ))}
      {action.struck.map(({ step, faces, names }) => (
        <p key={step} class="entry-roll">
          <Dice faces={faces} names={names} />
          <span>not needed, so struck out</span>
        </p>
      ))}
      {!brief && <Sum action={action} system={system} state={state} />}
      {action.results.length > 0 && (
        <ul class="entry-results plain">
          {action.results.map((result, index) => (
            <li key={index}>{capital(result)}</li>
          ))}
        </ul>
      )}
      {action.warnings.map(({ text, rule }, index) => (
        <p key={index} class="entry-warning">
          <TriangleAlert size={15} role="img" aria-label="Warning" />
          <span>
            {capital(text)} <RuleId id={rule} system={system} />
          </span>
        </p>
      ))}
      {action.reason && <p class="entry-aside">{capital(action.reason)}</p>}
      {typeof why === "string" && <p class="entry-aside">Reason: {why}</p>}
      {action.dispute?.claim && <p class="entry-aside">Claim: {action.dispute.claim}</p>}
      {action.dispute?.decision && <p class="entry-aside">Decision: {action.dispute.decision}</p>}
      {!brief && !unsent && action.author && (
        <p class="entry-byline" title={action.id}>
          {[action.label, action.author, clock(action.time)].filter(Boolean).join(" · ")}
        </p>
      )}
      {children}
    </article>
  );
}

/** An action and its results as running text. */
export function inShort(action: ActionRecord): string {
  return [action.text, ...action.results].map(capital).join(". ");
}
