// The tree of a game's lines. A what-if shows how it differs, and a line as played its disputes.
import "./what_if.css";

import type { JSX } from "preact";

import { get, path } from "../api/client";
import type { ActionRecord, State } from "../api/types";
import { useResource } from "../api/use_resource";
import { type GameScreenProps, mayPlay } from "../app/game_screen";
import { gameHref, navigate } from "../app/router";
import { branchTitle } from "../battle/branches";
import { Failed, Loading } from "../ui/states";
import { BranchTools } from "./branch_tools";
import { BranchTree } from "./branch_tree";
import { Compared } from "./comparison";
import { DisputeList } from "./dispute_list";
import { ForkDialog } from "./fork_dialog";
import { Simulator } from "./simulator";

/** Opens the dialog for the action that the address names. */
function ForkAt({ screen, at }: { screen: GameScreenProps; at: string }): JSX.Element | null {
  const { game, branch, base } = screen;
  const { value, error } = useResource(
    (signal) =>
      Promise.all([
        get<ActionRecord>(base + path`/actions/${at}`, { signal }),
        get<State>(`${base}/state`, { query: { at }, signal }),
      ]),
    [base, at],
  );
  const close = (): void => navigate(gameHref(game.id, branch, "what-if"), { replace: true });
  if (error) return <Failed error={error} />;
  return value ? (
    <ForkDialog screen={screen} action={value[0]} state={value[1]} onClose={close} />
  ) : null;
}

export function WhatIfScreen(screen: GameScreenProps): JSX.Element {
  const { branches } = screen;
  const at = screen.query.get("at");
  const branch = branches.find(({ name }) => name === screen.branch);
  // A branch that has just been made is listed once the stream has announced it.
  if (!branch) return <Loading />;
  const parent = branches.find(({ name }) => name === branch.parent);
  return (
    <div class="page wide what-if">
      <div class="stack what-if-line">
        <header class="stack tight">
          <h1>{branchTitle(branch)}</h1>
          {branch.question && !branch.is_line && <p class="what-if-question">{branch.question}</p>}
          {mayPlay(screen.member) && <BranchTools screen={screen} branch={branch} />}
        </header>
        {at && <ForkAt key={at} screen={screen} at={at} />}
        {(branch.is_line || !parent) && <DisputeList screen={screen} />}
        {parent && branch.is_line && <h2>What adopting it changed</h2>}
        {parent && <Compared screen={screen} branch={branch} parent={parent} />}
        <Simulator screen={screen} at={branch.at ?? undefined} />
      </div>
      <BranchTree screen={screen} branches={branches} />
    </div>
  );
}
