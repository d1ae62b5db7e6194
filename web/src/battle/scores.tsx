// Each side's victory points and counters, and who leads by the game's terms.
import { Trophy } from "lucide-preact";
import type { JSX } from "preact";

import type { State, Terms } from "../api/types";
import { Badge } from "../ui/notice";
import { counted, spaced } from "../ui/words";
import { sideClass } from "./names";

function describeTerms(terms: Terms): string {
  switch (terms.by) {
    case "score":
      return "Most points wins";
    case "losses":
      return "Fewest losses wins";
    case "break":
      return `The first to lose ${terms.break ?? 0}% breaks`;
  }
}

/** Shows nothing in a game with no terms, points or counters. */
export function Scores({ state }: { state: State }): JSX.Element | null {
  const { sides, victory, leading, result } = state;
  const scored = victory?.by === "score" || sides.some(({ score }) => score);
  if (!victory && !scored && !sides.some(({ counters }) => counters)) return null;
  const ahead = result ? result.winner : leading;
  const shown = sides.filter(({ id, counters }) => scored || counters || id === ahead);
  return (
    <p class="scores row small" role="group" aria-label="Score">
      {shown.map(({ id, name, score, counters }) => (
        <span key={id} class={sideClass(state, id)}>
          <b>{name || id}</b> {scored && counted(score, "point")}{" "}
          {Object.entries(counters ?? {}).map(([counter, count]) => (
            <span key={counter} class="soft">
              · {spaced(counter)}: {count}{" "}
            </span>
          ))}
          {id === ahead && (
            <Badge tone="good" icon={Trophy}>
              {result ? "Won" : "Leading"}
            </Badge>
          )}
        </span>
      ))}
      {victory && <span class="soft">{describeTerms(victory)}</span>}
    </p>
  );
}
