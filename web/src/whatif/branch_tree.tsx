// A game's lines of play, each under the one it was forked from.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Branch } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { gameHref } from "../app/router";
import { branchTitle } from "../battle/branches";
import { Badge } from "../ui/notice";

interface Props {
  screen: GameScreenProps;
  branches: Branch[];
}

function BranchList({
  screen,
  branches,
  parent,
}: Props & { parent: string | null }): JSX.Element | null {
  const children = branches.filter((branch) => branch.parent === parent);
  if (children.length === 0) return null;
  return (
    <ul class="plain">
      {children.map((branch) => (
        <li key={branch.name}>
          <a
            href={gameHref(screen.game.id, branch.name, "what-if")}
            aria-current={branch.name === screen.branch ? "page" : undefined}
          >
            <b>{branchTitle(branch)}</b> {branch.is_line && <Badge tone="good">In play</Badge>}
            {branch.archived && <Badge>Archived</Badge>}
            {branch.question && <span class="branch-change">{branch.question}</span>}
          </a>
          <BranchList screen={screen} branches={branches} parent={branch.name} />
        </li>
      ))}
    </ul>
  );
}

/** The branches in use, and those through which they descend. */
function unarchived(branches: Branch[], current: string): Branch[] {
  const needed = new Set<string | null>([current]);
  // A branch is listed after its parent, so one pass backwards finds every ancestor.
  for (const branch of [...branches].reverse()) {
    if (!branch.archived || needed.has(branch.name)) needed.add(branch.name).add(branch.parent);
  }
  return branches.filter(({ name }) => needed.has(name));
}

export function BranchTree({ screen, branches }: Props): JSX.Element {
  const [showAll, setShowAll] = useState(false);
  const inUse = unarchived(branches, screen.branch);
  const hidden = branches.length - inUse.length;
  return (
    <nav class="branch-tree stack tight" aria-label="Lines of play">
      <h2 class="ruled">Lines of play</h2>
      <BranchList screen={screen} branches={showAll ? branches : inUse} parent={null} />
      {hidden > 0 && (
        <label class="check small">
          <input type="checkbox" checked={showAll} onChange={() => setShowAll(!showAll)} />
          Show {hidden} archived
        </label>
      )}
    </nav>
  );
}
