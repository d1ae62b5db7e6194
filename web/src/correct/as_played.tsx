// What "Keep as played" would bring back.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, getAll, path } from "../api/client";
import type { ActionRecord, AuditEntry } from "../api/types";
import { useResource } from "../api/use_resource";
import { hasServer } from "../app/edition";
import type { GameScreenProps } from "../app/game_screen";
import { inShort } from "../battle/entry";

interface Props {
  screen: GameScreenProps;
  action: ActionRecord;
}

const CORRECTIONS: AuditEntry["kind"][] = ["corrected", "undid", "inserted", "moved", "restored"];

/** A flagged action as it stood just before the correction that flagged it. */
async function beforeCorrection(
  base: string,
  action: ActionRecord,
  signal: AbortSignal,
): Promise<ActionRecord | undefined> {
  // Only the audit trail says when that was.
  if (!hasServer) return undefined;
  const ofKind = (kind: string): Promise<AuditEntry[]> =>
    getAll(`${base}/audit`, { query: { kind }, signal });
  const entries = (await Promise.all(CORRECTIONS.map(ofKind))).flat();
  const causes = entries.filter((entry) => entry.action === action.flagged_by);
  if (causes.length === 0) return undefined;
  const query = { as_of: Math.max(...causes.map(({ position }) => position)) - 1 };
  return get(base + path`/actions/${action.id}`, { query, signal });
}

export function AsPlayed({ screen, action }: Props): JSX.Element | null {
  const before = useResource(
    (signal) => beforeCorrection(screen.base, action, signal),
    [action.id, action.flagged_by],
  ).value;
  return before ? <p>Before that: {inShort(before)}.</p> : null;
}

/** Fetched only when opened, so that a late reply cannot move the buttons below it. */
export function FoldedAsPlayed(props: Props): JSX.Element | null {
  const [open, setOpen] = useState(false);
  if (!hasServer) return null;
  return (
    <details class="fold small" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>What the correction changed</summary>
      {open && <AsPlayed {...props} />}
    </details>
  );
}
