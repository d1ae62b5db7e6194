// A line's disputes, or where there are none, how to start a what-if.
import { GitBranch, Scale } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { getAll } from "../api/client";
import type { ActionRecord } from "../api/types";
import { useResource } from "../api/use_resource";
import { type GameScreenProps, may, mayPlay } from "../app/game_screen";
import { gameHref } from "../app/router";
import { Entry } from "../battle/entry";
import { Button, LinkButton } from "../ui/button";
import { Empty, Loaded } from "../ui/states";
import { DisputeDialog } from "./dispute";

export function DisputeList({ screen }: { screen: GameScreenProps }): JSX.Element {
  const { game, branch, base, head } = screen;
  const disputes = useResource(
    (signal) => getAll<ActionRecord>(`${base}/disputes`, { signal }),
    [base, head],
  );
  const [opened, setOpened] = useState<ActionRecord>();
  const card = (action: ActionRecord): JSX.Element => (
    <div key={action.id} class="card">
      <Entry action={action} system={screen.system} state={screen.state} brief>
        <div class="row">
          {may(action, "decide") && (
            <Button compact icon={Scale} onClick={() => setOpened(action)}>
              {action.dispute?.decision ? "Change the decision" : "Decide"}
            </Button>
          )}
          {action.dispute?.what_if && action.dispute.what_if !== branch && (
            <LinkButton compact href={gameHref(game.id, action.dispute.what_if, "what-if")}>
              See the what-if
            </LinkButton>
          )}
          {mayPlay(screen.member) && (
            <LinkButton
              compact
              icon={GitBranch}
              href={gameHref(game.id, branch, "what-if", { at: action.id })}
            >
              Try it another way
            </LinkButton>
          )}
          <a href={gameHref(game.id, branch, "review", { at: action.id })}>See it on the field</a>
        </div>
      </Entry>
    </div>
  );
  return (
    <Loaded resource={disputes}>
      {(actions) =>
        actions.length > 0 ? (
          <section class="stack tight">
            <h2 class="ruled">Disputes</h2>
            {actions.map(card)}
            {opened && (
              <DisputeDialog
                screen={screen}
                action={opened}
                state={screen.state}
                onClose={() => setOpened(undefined)}
              />
            )}
          </section>
        ) : (
          <Empty title="Would it have gone otherwise?" icon={GitBranch}>
            <p>
              Find an action in the review and press What if. Change it, leave it out, move it, or
              add one that was forgotten, and the rest is played again on the real dice.
            </p>
            <LinkButton kind="primary" href={gameHref(game.id, branch, "review")}>
              Pick an action
            </LinkButton>
          </Empty>
        )
      }
    </Loaded>
  );
}
