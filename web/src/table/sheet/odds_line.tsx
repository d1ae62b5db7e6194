// The chances of an action that is about to be rolled.
import type { JSX } from "preact";

import { post } from "../../api/client";
import { useResource } from "../../api/use_resource";
import type { GameScreenProps } from "../../app/game_screen";
import { capital, percent } from "../../ui/words";
import type { Odds } from "../../whatif/types";
import type { Stated } from "../verbs";

interface Props {
  screen: GameScreenProps;
  /** The action, without its dice. */
  action: Stated;
}

const OUTCOMES_SHOWN = 8;

export function OddsLine({ screen, action }: Props): JSX.Element | null {
  const { value: odds, error } = useResource(
    (signal) => post<Odds>(`${screen.base}/odds`, action, { signal }),
    [JSON.stringify(action), screen.state.head],
  );
  const [likeliest, second] = odds?.outcomes ?? [];
  // The odds are a nicety, and play goes on without them.
  if (!odds || !likeliest || !second || error) return null;

  return (
    <details class="fold odds">
      <summary>
        {odds.exact ? "Odds" : "Estimated odds"}: <b>{percent(likeliest.p)}</b> {likeliest.text}
      </summary>
      <ul class="plain">
        {odds.outcomes.slice(0, OUTCOMES_SHOWN).map(({ p, text, waiting }, index) => (
          <li key={index} style={{ "--chance": p }}>
            <b>{percent(p)}</b>
            <span>{capital(waiting ?? text)}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}
