// Setting up, in three steps that can each be revisited during play.
import { ChevronRight } from "lucide-preact";
import type { JSX } from "preact";

import type { GameScreenProps } from "../app/game_screen";
import { gameHref, navigate } from "../app/router";
import { OutboxList } from "../outbox/outbox_list";
import { momentOf, startTurn } from "../table/turn_bar";
import { Button, LinkButton } from "../ui/button";
import { HouseRules } from "./house_rules";
import { Invitations } from "./invitations";
import { Muster } from "./muster";
import "./setup.css";

const STEPS = [
  { name: "forces", label: "Forces", View: Muster },
  { name: "rules", label: "House rules", View: HouseRules },
  { name: "people", label: "People", View: Invitations },
] as const;

export function SetupScreen(screen: GameScreenProps): JSX.Element {
  const { game, branch, state, system, outbox, query } = screen;
  const step = STEPS.find(({ name }) => name === query.get("step")) ?? STEPS[0];
  const next = STEPS[STEPS.indexOf(step) + 1];
  const href = (name: string): string => gameHref(game.id, branch, "setup", { step: name });

  function play(): void {
    if (momentOf(state, outbox.entries.value).turn === 0) startTurn(screen, 1);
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
      <step.View screen={screen} />
      <div class="steps-onward row spread">
        {next && <LinkButton href={href(next.name)}>Next: {next.label.toLowerCase()}</LinkButton>}
        <Button kind="primary" onClick={play}>
          {state.turn === 0 ? "Begin turn 1" : "To the table"}
          <ChevronRight size={18} aria-hidden />
        </Button>
      </div>
    </div>
  );
}
