// The odds of an action as they stood before its dice were rolled.
import type { JSX } from "preact";

import { get } from "../api/client";
import { useResource } from "../api/use_resource";
import { Dialog } from "../ui/dialog";
import { Badge } from "../ui/notice";
import { Loaded } from "../ui/states";
import { capital, counted, percent } from "../ui/words";
import type { ActionDialogProps } from "./action_dialog";
import { Simulator } from "./simulator";
import type { Odds } from "./types";

function method({ exact, samples, stand_ins }: Odds): string {
  if (exact) return "Exact odds, before the dice were rolled.";
  const reasons = [
    samples > 0 && `it is from ${counted(samples, "sample")}`,
    stand_ins.length > 0 && `${counted(stand_ins.length, "missing chart cell")} had a stand-in`,
  ];
  return `An estimate: ${reasons.filter(Boolean).join(", and ")}.`;
}

function Outcomes({ odds }: { odds: Odds }): JSX.Element {
  return (
    <section class="stack tight">
      <h3>{capital(odds.headline)}</h3>
      <p class="soft small">{method(odds)}</p>
      <ul class="plain chances">
        {odds.outcomes.map(({ p, fraction, text, waiting, happened }, index) => (
          <li key={index} style={{ "--chance": p }}>
            <b>{percent(p)}</b>
            <span class="grow">
              {capital(text)} {waiting && <Badge>{waiting}</Badge>}{" "}
              {happened && <Badge tone="good">What happened</Badge>}
            </span>
            <span class="soft small">{fraction}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function OddsDialog({ screen, play, onClose }: ActionDialogProps): JSX.Element {
  const route = `${screen.base}/actions/${play.id}/odds`;
  const odds = useResource((signal) => get<Odds>(route, { signal }), [route]);
  return (
    <Dialog title="The odds" wide onClose={onClose}>
      <div class="stack">
        <Loaded resource={odds}>{(value) => <Outcomes odds={value} />}</Loaded>
        <Simulator screen={screen} at={play.id} />
      </div>
    </Dialog>
  );
}
