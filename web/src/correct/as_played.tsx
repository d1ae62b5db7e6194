// What "Keep as played" would bring back.
import type { JSX } from "preact";

import type { ActionRecord } from "../api/types";
import { capital } from "../ui/words";

export function AsPlayed({ action }: { action: ActionRecord }): JSX.Element | null {
  if (!action.as_played) return null;
  return <p class="small">As played: {action.as_played.map(capital).join(". ")}.</p>;
}
