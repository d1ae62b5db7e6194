// The chances of an action that is about to be rolled.
import type { JSX } from "preact";

import { post } from "../../api/client";
import { useResource } from "../../api/use_resource";
import type { GameScreenProps } from "../../app/game_screen";
import { OddsChart, onAverage } from "../../battle/odds_chart";
import { capital, percent } from "../../ui/words";
import type { Odds } from "../../api/types";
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
    [JSON.stringify(action), screen.head],
  );
  const [likeliest, second] = odds?.outcomes ?? [];
  // The odds are optional, so a failure to fetch them is not shown.
  if (!odds || !likeliest || !second || error) return null;
  // It hangs on a decision or a chart cell, which the action will ask for in its turn.
  if (likeliest.waiting) return null;
  // Where the result is all or nothing, its chance says more than a mean.
  const chart = odds.charts.find(({ bars }) => bars.length > 2);

  return (
    <details
      class="fold odds"
      onToggle={({ currentTarget }) => currentTarget.open && currentTarget.scrollIntoView()}
    >
      <summary>
        {odds.exact ? "Odds" : "Estimated odds"}:{" "}
        {chart ? (
          <>
            <b>{onAverage(chart)}</b> · {chart.title}
          </>
        ) : (
          <>
            <b>{percent(likeliest.p)}</b> {likeliest.text}
          </>
        )}
      </summary>
      {odds.charts.map((each) => (
        <OddsChart key={each.title} chart={each} />
      ))}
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
