// The verbs that one unit can use on another. Those that the rules do not offer are a tap further.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Offer } from "../../api/types";
import type { GameScreenProps } from "../../app/game_screen";
import { verbLabel } from "../../battle/names";
import { takesTarget, unitVerbs } from "../verbs";

interface Props {
  screen: GameScreenProps;
  offers: Offer[];
  verb: string;
  onVerb: (verb: string) => void;
}

export function VerbChips({ screen, offers, verb, onVerb }: Props): JSX.Element | null {
  const [everything, setEverything] = useState(false);
  const all = unitVerbs(screen).filter(takesTarget);
  if (all.length < 2) return null;
  const rest = everything ? all.map(({ name }) => name) : [verb];
  const shown = [...new Set([...offers.map((offer) => offer.do), ...rest])];
  return (
    <div class="sheet-verbs chips" role="group" aria-label="Action">
      {shown.map((name) => (
        <button
          key={name}
          type="button"
          class="chip"
          aria-pressed={name === verb}
          onClick={() => onVerb(name)}
        >
          {verbLabel(screen.system, name)}
        </button>
      ))}
      {shown.length < all.length && (
        <button type="button" class="chip" onClick={() => setEverything(true)}>
          Other…
        </button>
      )}
    </div>
  );
}
