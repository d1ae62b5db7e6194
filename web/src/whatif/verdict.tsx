// Whether a what-if mattered: its grade and sentence, what it rests on, and what is still unknown.
import type { JSX } from "preact";

import type { Comparison, Doubt, Grade, Unknown } from "../api/types";
import { type GameScreenProps, mayRework } from "../app/game_screen";
import { gameHref } from "../app/router";
import { unitName, verbLabel } from "../battle/names";
import { CellPad } from "../table/sheet/question_pad";
import { classes } from "../ui/classes";
import { Notice } from "../ui/notice";
import { percent, sentence } from "../ui/words";

interface Props {
  screen: GameScreenProps;
  comparison: Comparison;
}

const GRADES: Record<Grade, { heading: string; hedged: string; step: string }> = {
  nothing: { heading: "It did not matter", hedged: "It may not have mattered", step: "Nothing" },
  figures: {
    heading: "It changed only figures",
    hedged: "It may have changed only figures",
    step: "Figures",
  },
  fate: {
    heading: "It mattered to a unit’s fate",
    hedged: "It may have changed a unit’s fate",
    step: "A unit’s fate",
  },
  result: {
    heading: "It mattered to the result",
    hedged: "It may have changed the result",
    step: "Who wins",
  },
};

/** A grade is stated as a fact only if this share of the simulated runs has it. */
const CONFIDENT = 0.9;

/** The reader must weigh these, so they are never folded away. */
const PROMINENT: Doubt["kind"][] = ["older-rules", "dependent", "stated-outcome"];

function DoubtText({ screen, doubt }: { screen: GameScreenProps; doubt: Doubt }): JSX.Element {
  const { action, text } = doubt;
  if (action === null) return <>{sentence(text)}</>;
  // The text cites the action's id for the command line. Here a link does that job.
  return (
    <>
      {sentence(text.replace(` (${action})`, ""))}{" "}
      <a href={gameHref(screen.game.id, screen.branch, "review", { at: action })}>See the action</a>
    </>
  );
}

function GradeScale({ comparison: { grade, grades } }: Props): JSX.Element {
  const label = grades ? "What changes, as a share of the simulated runs" : "What changes";
  return (
    <figure class="grade-scale">
      <figcaption class="soft small">{label}</figcaption>
      <ol class="plain">
        {(Object.keys(GRADES) as Grade[]).map((each) => (
          <li key={each} aria-current={each === grade}>
            {GRADES[each].step} {grades && <b>{percent(grades[each])}</b>}
          </li>
        ))}
      </ol>
    </figure>
  );
}

function Question({
  screen,
  unknown: { prompt },
}: {
  screen: GameScreenProps;
  unknown: Unknown;
}): JSX.Element {
  if (prompt.cell && mayRework(screen)) {
    return <CellPad screen={screen} prompt={prompt} cell={prompt.cell} />;
  }
  return (
    <p>
      {sentence(prompt.text)}{" "}
      <a href={gameHref(screen.game.id, screen.branch, "review", { at: prompt.action })}>
        See the action
      </a>
    </p>
  );
}

function Questions({ screen, comparison }: Props): JSX.Element | null {
  const deciding = comparison.unknowns.filter(({ decides }) => decides);
  if (deciding.length === 0) return null;
  return (
    <section class="verdict-questions stack tight">
      <h3>The verdict turns on this</h3>
      {deciding.map((unknown) => (
        <Question key={unknown.prompt.field} screen={screen} unknown={unknown} />
      ))}
    </section>
  );
}

export function Verdict(props: Props): JSX.Element {
  const { screen, comparison } = props;
  const { grade, verdict, doubts, unknowns, newly_owed: owed } = comparison;
  const minor = doubts.filter(({ kind }) => !PROMINENT.includes(kind));
  const confident = (comparison.grades?.[grade] ?? 1) >= CONFIDENT;
  const undecided = unknowns.some(({ decides }) => decides);
  const checks = owed.map(
    (check) =>
      `${unitName(screen.state, check.unit)} (${verbLabel(screen.system, check.do).toLowerCase()})`,
  );
  return (
    <section class={classes("verdict card stack tight", `grade-${grade}`)} aria-label="Verdict">
      <h2>
        {undecided
          ? "The verdict needs an answer"
          : GRADES[grade][confident ? "heading" : "hedged"]}
      </h2>
      <p class="verdict-text">{sentence(verdict)}</p>
      {!undecided && <GradeScale {...props} />}
      <Questions {...props} />
      {doubts
        .filter(({ kind }) => PROMINENT.includes(kind))
        .map((doubt, index) => (
          <Notice key={index} tone={doubt.kind === "older-rules" ? "info" : "warn"}>
            <DoubtText screen={screen} doubt={doubt} />
          </Notice>
        ))}
      {checks.length > 0 && <p class="soft small">Newly owed: {checks.join("; ")}.</p>}
      {minor.length > 0 && (
        <details class="fold small">
          <summary>Why it is not certain</summary>
          <ul>
            {minor.map((doubt, index) => (
              <li key={index}>
                <DoubtText screen={screen} doubt={doubt} />
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}
