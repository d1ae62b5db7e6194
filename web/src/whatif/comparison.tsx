// A what-if against the line it was forked from. All of it comes from one comparison, so the verdict
// and the tables describe the same two moments.
import type { JSX } from "preact";

import { get, path } from "../api/client";
import type { Branch, Comparison, System } from "../api/types";
import { useResource } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { gameHref, navigate } from "../app/router";
import { branchTitle } from "../battle/branches";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { capital, counted, sentence } from "../ui/words";
import { Chain } from "./chain";
import { StrengthChart } from "./strength_chart";
import { type DifferenceRow, DifferenceTable, standing } from "./unit_differences";
import { Verdict } from "./verdict";

interface Props {
  screen: GameScreenProps;
  branch: Branch;
  parent: Branch;
}

/** Where dice were simulated or counts tried, a unit's range takes the place of one run's figure. */
function unitRows(system: System, { units, bounds, spread }: Comparison): DifferenceRow[] {
  if (spread.length > 0) {
    return spread.map((unit) => ({ ...unit, was: standing(system, unit.a), now: unit.text }));
  }
  const ranges = new Map(bounds.map(({ id, text }) => [id, text]));
  return units.map((unit) => ({
    ...unit,
    was: standing(system, unit.a),
    now: ranges.get(unit.id) ?? standing(system, unit.b),
  }));
}

function sideRows({ sides, leading }: Comparison): DifferenceRow[] {
  const scored = sides.some(({ a, b }) => a.score !== 0 || b.score !== 0);
  return sides.map((side) => {
    const describe = (line: "a" | "b"): string =>
      [
        scored && counted(side[line].score, "point"),
        `${counted(side[line].losses, "figure")} lost`,
        leading[line] === side.id && "ahead",
      ]
        .filter(Boolean)
        .join(", ");
    return { id: side.id, name: side.name, side: side.id, was: describe("a"), now: describe("b") };
  });
}

function SetAside({ comparison }: { comparison: Comparison }): JSX.Element | null {
  const actions = comparison.chain.flatMap(({ kind, b }) => (kind === "set-aside" && b ? [b] : []));
  if (actions.length === 0) return null;
  return (
    <section class="stack tight" aria-label="Set aside">
      <h2 class="ruled">What no longer happens</h2>
      <ul>
        {actions.map(({ id, turn, headline, reason }) => (
          <li key={id}>
            Turn {turn}: {capital(headline)}. <span class="soft">{reason && sentence(reason)}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Compared({ screen, branch, parent }: Props): JSX.Element {
  const { game, state } = screen;
  const compared = useResource(
    (signal) =>
      get<Comparison>(path`/games/${game.id}/compare`, {
        query: { a: parent.name, b: branch.name },
        signal,
      }),
    [screen.base, screen.head],
  );
  const names: [string, string] = [branchTitle(parent), branch.is_line ? "In play" : "What if"];
  const review = (turn: number): void =>
    navigate(gameHref(game.id, branch.name, "review", { turn }));
  return (
    <Loaded resource={compared}>
      {(comparison) => (
        <>
          {compared.error && <Notice tone="bad">{compared.error.message}</Notice>}
          <Verdict screen={screen} comparison={comparison} />
          <StrengthChart comparison={comparison} names={names} onTurn={review} />
          <section class="stack tight">
            <h2 class="ruled">{capital(comparison.moments.text)}</h2>
            <DifferenceTable
              state={state}
              headings={["Unit", ...names]}
              rows={unitRows(screen.system, comparison)}
            />
            <DifferenceTable
              state={state}
              headings={[
                "Side",
                names[0],
                names[1] + (comparison.grades ? ", in a typical run" : ""),
              ]}
              rows={sideRows(comparison)}
            />
          </section>
          <SetAside comparison={comparison} />
          <Chain screen={screen} parent={parent} comparison={comparison} names={names} />
        </>
      )}
    </Loaded>
  );
}
