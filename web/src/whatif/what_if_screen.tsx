// The tree of a game's lines. A what-if shows how it differs; a line as played, where to start one.
import "./what_if.css";

import { GitBranch } from "lucide-preact";
import type { JSX } from "preact";

import { get, getAll, path } from "../api/client";
import type { Branch, Play, State } from "../api/types";
import { useResource } from "../api/use_resource";
import { type GameScreenProps, mayPlay } from "../app/game_screen";
import { gameHref, navigate } from "../app/router";
import { Entry } from "../battle/entry";
import { LinkButton } from "../ui/button";
import { Empty, Failed, Loaded } from "../ui/states";
import { BranchTools } from "./branch_tools";
import { BranchTree, titleOf } from "./branch_tree";
import { Compared } from "./comparison";
import { ForkDialog } from "./fork_dialog";
import { Simulator } from "./simulator";

/** Opens the dialog for the action that the address names. */
function ForkAt({ screen, at }: { screen: GameScreenProps; at: string }): JSX.Element | null {
  const { game, branch, base } = screen;
  const { value, error } = useResource(
    (signal) =>
      Promise.all([
        get<Play>(base + path`/actions/${at}`, { signal }),
        get<State>(`${base}/state`, { query: { at }, signal }),
      ]),
    [base, at],
  );
  const close = (): void => navigate(gameHref(game.id, branch, "what-if"), { replace: true });
  if (error) return <Failed error={error} />;
  return value ? (
    <ForkDialog screen={screen} play={value[0]} state={value[1]} onClose={close} />
  ) : null;
}

function Disputes({ screen }: { screen: GameScreenProps }): JSX.Element {
  const { game, branch, base, news } = screen;
  const disputes = useResource(
    (signal) => getAll<Play>(`${base}/disputes`, { signal }),
    [base, news],
  );
  const card = (play: Play): JSX.Element => (
    <div key={play.id} class="card">
      <Entry play={play} system={screen.system} state={screen.state} brief>
        <div class="row">
          {play.dispute?.what_if && (
            <LinkButton compact href={gameHref(game.id, play.dispute.what_if, "what-if")}>
              See the what-if
            </LinkButton>
          )}
          {mayPlay(screen.seat) && (
            <LinkButton
              compact
              icon={GitBranch}
              href={gameHref(game.id, branch, "what-if", { at: play.id })}
            >
              Try it another way
            </LinkButton>
          )}
          <a href={gameHref(game.id, branch, "review", { at: play.id })}>See it on the field</a>
        </div>
      </Entry>
    </div>
  );
  return (
    <Loaded resource={disputes}>
      {(plays) =>
        plays.length > 0 ? (
          <section class="stack tight">
            <h2 class="ruled">Disputes</h2>
            {plays.map(card)}
          </section>
        ) : (
          <Empty title="Would it have gone otherwise?" icon={GitBranch}>
            <p>
              Find an action in the review and press What if. Change a ruling, a die, a decision, a
              chart cell or a house rule, and the rest is played again on the real dice.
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

export function WhatIfScreen(screen: GameScreenProps): JSX.Element {
  const route = path`/games/${screen.game.id}/branches`;
  const branches = useResource((signal) => getAll<Branch>(route, { signal }), [route]);
  const at = screen.query.get("at");

  function page(all: Branch[]): JSX.Element {
    const branch = all.find(({ name }) => name === screen.branch);
    const parent = all.find(({ name }) => name === branch?.parent);
    return (
      <div class="page wide what-if">
        <div class="stack what-if-line">
          <header class="stack tight">
            <h1>{branch && titleOf(branch)}</h1>
            {branch && mayPlay(screen.seat) && (
              <BranchTools screen={screen} branch={branch} onChanged={branches.reload} />
            )}
          </header>
          {at && <ForkAt key={at} screen={screen} at={at} />}
          {parent ? <Compared screen={screen} parent={parent} /> : <Disputes screen={screen} />}
          <Simulator screen={screen} at={branch?.at ?? undefined} />
        </div>
        <BranchTree screen={screen} branches={all} />
      </div>
    );
  }
  return <Loaded resource={branches}>{page}</Loaded>;
}
