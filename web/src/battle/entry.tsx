// One action in the journal: what was done, the dice, the sum and what came of it.
import { EyeOff, Flag, Gavel, Hourglass, Scale, TriangleAlert, Undo2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

import type { Play, State, System, Throw } from "../api/types";
import { classes } from "../ui/classes";
import { Badge } from "../ui/notice";
import { capital, clock } from "../ui/words";
import { Dice } from "./dice";
import { labelOf, sideClass, typeOf } from "./names";
import { RuleId, Sum } from "./sum";

interface Props {
  play: Play;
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

const STANDINGS: Record<Play["standing"], string> = {
  played: "",
  "set-aside": "Set aside",
  stranded: "No longer makes sense",
  retracted: "Undone",
  abandoned: "Left behind",
};

function usedMadeUpCell(play: Play, state: State | undefined): boolean {
  const madeUp = state?.charts.filter((cell) => cell.made_up) ?? [];
  return play.cells.some(({ chart, row, column }) =>
    madeUp.some((cell) => cell.chart === chart && cell.row === row && cell.column === column),
  );
}

function Labels({ play, state }: Pick<Props, "play" | "state">): JSX.Element {
  const sources = new Set(play.throws.flatMap((thrown) => thrown.sources));
  return (
    <>
      {play.standing !== "played" && <Badge icon={Undo2}>{STANDINGS[play.standing]}</Badge>}
      {play.prompt && play.standing === "played" && (
        <Badge tone="warn" icon={Hourglass}>
          Waiting
        </Badge>
      )}
      {play.flagged_by && (
        <Badge tone="bad" icon={Flag}>
          Changed by a correction
        </Badge>
      )}
      {play.calculations.some((sum) => sum.overruled) && (
        <Badge tone="warn" icon={Gavel}>
          Ruling
        </Badge>
      )}
      {play.dispute && (
        <Badge tone={play.dispute.decision ? "plain" : "bad"} icon={Scale}>
          {play.dispute.decision ? "Dispute settled" : "Disputed"}
        </Badge>
      )}
      {play.secret && <Badge icon={EyeOff}>Secret</Badge>}
      {sources.has("server") && <Badge tone="info">Server’s dice</Badge>}
      {sources.has("simulated") && <Badge tone="info">Simulated dice</Badge>}
      {usedMadeUpCell(play, state) && <Badge tone="info">Made-up chart value</Badge>}
      {play.outcomes.length > 0 && <Badge>Outcome as stated</Badge>}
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

export function Entry({ play, system, state, brief, unsent, children }: Props): JSX.Element {
  const steps = typeOf(system, play)?.steps;
  const actor = state?.units.find((unit) => unit.id === play.fields?.unit);
  const why = play.fields?.why;
  const look = classes(
    "entry",
    state && sideClass(state, actor?.side),
    play.standing !== "played" && "struck",
  );
  return (
    <article class={look}>
      <header hidden={unsent}>
        <p class="entry-headline">{capital(play.headline)}</p>
        <Labels play={play} state={state} />
      </header>
      {play.throws.map((thrown, index) => (
        <Roll
          key={index}
          thrown={thrown}
          label={play.throws.length > 1 ? labelOf(steps, thrown.step) : ""}
        />
      ))}
      {play.struck.map(({ step, faces }) => (
        <p key={step} class="entry-roll">
          <Dice faces={faces} />
          <span>not needed, so struck out</span>
        </p>
      ))}
      {!brief && <Sum play={play} system={system} />}
      {play.results.length > 0 && (
        <ul class="entry-results plain">
          {play.results.map((result, index) => (
            <li key={index}>{capital(result)}</li>
          ))}
        </ul>
      )}
      {play.warnings.map(({ text, rule }, index) => (
        <p key={index} class="entry-warning">
          <TriangleAlert size={15} role="img" aria-label="Warning" />
          <span>
            {capital(text)} <RuleId id={rule} system={system} />
          </span>
        </p>
      ))}
      {play.reason && <p class="entry-aside">{capital(play.reason)}</p>}
      {typeof why === "string" && <p class="entry-aside">Reason: {why}</p>}
      {play.dispute?.claim && <p class="entry-aside">Claim: {play.dispute.claim}</p>}
      {play.dispute?.decision && <p class="entry-aside">Decision: {play.dispute.decision}</p>}
      {!brief && !unsent && play.author && (
        <p class="entry-byline">
          {[play.label ?? play.id, play.author, clock(play.time)].join(" · ")}
        </p>
      )}
      {children}
    </article>
  );
}
