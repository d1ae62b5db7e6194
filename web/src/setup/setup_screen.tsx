// Setting up, in steps that can each be revisited during play.
import { ChevronRight, Printer } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import { hasServer } from "../app/edition";
import type { GameScreenProps } from "../app/game_screen";
import { gameHref, navigate } from "../app/router";
import { OutboxList } from "../outbox/outbox_list";
import { FirstTurnDialog } from "../table/first_turn_dialog";
import { startTurn } from "../table/turn_bar";
import { Button, LinkButton } from "../ui/button";
import { HouseRules } from "./house_rules";
import { Invitations } from "./invitations";
import { Muster } from "./muster";
import "./setup.css";
import { VictoryTerms } from "./victory_terms";

const ALL_STEPS = [
  { name: "forces", label: "Forces", View: Muster },
  { name: "rules", label: "House rules", View: HouseRules },
  { name: "people", label: "People", View: Invitations },
  { name: "victory", label: "Victory", View: VictoryTerms },
] as const;
const STEPS = ALL_STEPS.filter(({ name }) => hasServer || name !== "people");

export function SetupScreen(screen: GameScreenProps): JSX.Element {
  const { game, branch, state, system, outbox, query } = screen;
  const step = STEPS.find(({ name }) => name === query.get("step")) ?? ALL_STEPS[0];
  const next = STEPS[STEPS.indexOf(step) + 1];
  const href = (name: string): string => gameHref(game.id, branch, "setup", { step: name });

  const [joining, setJoining] = useState(false);
  const view = useRef<HTMLDivElement>(null);

  function begin(turn: number): void {
    // What was typed is saved first, so that it holds from the first turn.
    view.current?.querySelector("form.typed")?.dispatchEvent(new Event("submit"));
    if (state.turn === 0) startTurn(screen, turn);
    navigate(gameHref(game.id, branch, "table"));
  }

  return (
    <div class="page stack">
      <div>
        <h1>Set up</h1>
        <p class="soft small">
          {system.label}: {system.credit}
        </p>
      </div>
      <nav class="steps" aria-label="Steps">
        {STEPS.map(({ name, label }, index) => (
          <a key={name} href={href(name)} aria-current={name === step.name ? "step" : undefined}>
            <span aria-hidden>{index + 1}</span> {label}
          </a>
        ))}
      </nav>
      <OutboxList outbox={outbox} />
      <h2 class="unseen">{step.label}</h2>
      <div ref={view}>
        <step.View screen={screen} />
      </div>
      <div class="steps-onward row spread">
        {next && <LinkButton href={href(next.name)}>Next: {next.label.toLowerCase()}</LinkButton>}
        <Button kind="primary" onClick={() => begin(1)}>
          {state.turn === 0 ? "Begin turn 1" : "To the table"}
          <ChevronRight size={18} aria-hidden />
        </Button>
      </div>
      {state.turn === 0 && (
        <Button kind="quiet" onClick={() => setJoining(true)}>
          Already playing? Start at a later turn
        </Button>
      )}
      <LinkButton kind="quiet" icon={Printer} href={gameHref(game.id, branch, "paper")}>
        Roster and log sheet
      </LinkButton>
      {joining && <FirstTurnDialog onStart={begin} onClose={() => setJoining(false)} />}
    </div>
  );
}
