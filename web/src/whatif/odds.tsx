// The odds of an action as they stood before its dice were rolled.
import type { JSX } from "preact";

import { get } from "../api/client";
import { useResource } from "../api/use_resource";
import { OddsChart } from "../battle/odds_chart";
import { Dialog } from "../ui/dialog";
import { Badge } from "../ui/notice";
import { Loaded } from "../ui/states";
import { capital, counted, percent } from "../ui/words";
import type { ActionDialogProps } from "./action_dialog";
import { Simulator } from "./simulator";
import type { Odds } from "../api/types";

const ALWAYS_LISTED = 12;
const LEAST_LISTED = 0.001;
/** A longer one tells a reader nothing. */
const LONGEST_FRACTION = 17;

function method({ exact, samples, stand_ins }: Odds): string {
  if (exact) return "Exact odds, before the dice were rolled.";
  const reasons = [
    samples > 0 && `it is from ${counted(samples, "sample")}`,
    stand_ins.length > 0 && `${counted(stand_ins.length, "missing chart cell")} had a stand-in`,
  ];
  return `An estimate: ${reasons.filter(Boolean).join(", and ")}.`;
}

export function Outcomes({ odds }: { odds: Odds }): JSX.Element {
  const listed = odds.outcomes.filter(
    ({ p, happened }, index) => happened || p >= LEAST_LISTED || index < ALWAYS_LISTED,
  );
  const others = odds.outcomes.length - listed.length;
  return (
    <section class="stack tight">
      <h3>{capital(odds.headline)}</h3>
      <p class="soft small">{method(odds)}</p>
      {odds.charts.map((chart) => (
        <OddsChart key={chart.title} chart={chart} />
      ))}
      <ul class="plain chances">
        {listed.map(({ p, fraction, text, waiting, happened }, index) => (
          <li key={index} style={{ "--chance": p }}>
            <b>{percent(p)}</b>
            <span class="grow">
              {capital(text)} {waiting && <Badge>{waiting}</Badge>}{" "}
              {happened && <Badge tone="good">What happened</Badge>}
            </span>
            {!odds.rounded && fraction.length <= LONGEST_FRACTION && (
              <span class="soft small">{fraction}</span>
            )}
          </li>
        ))}
      </ul>
      {others > 0 && (
        <p class="soft small">And {counted(others, "other outcome")}, each under 1 in 1,000.</p>
      )}
    </section>
  );
}

export function OddsDialog({ screen, action, onClose }: ActionDialogProps): JSX.Element {
  const route = `${screen.base}/actions/${action.id}/odds`;
  const odds = useResource((signal) => get<Odds>(route, { signal }), [route, screen.head]);
  return (
    <Dialog title="The odds" wide onClose={onClose}>
      <div class="stack">
        <Loaded resource={odds}>{(value) => <Outcomes odds={value} />}</Loaded>
        <Simulator screen={screen} at={action.id} />
      </div>
    </Dialog>
  );
}
