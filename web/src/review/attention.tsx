// What the action shown needs from the umpire: a flag to clear, or a likely duplicate to settle.
// The buttons come before the long text, so that it cannot push them out of view.
import { Copy } from "lucide-preact";
import type { JSX } from "preact";

import { get, getAll, path } from "../api/client";
import type { ActionRecord, AuditEntry } from "../api/types";
import { useResource } from "../api/use_resource";
import { hasServer } from "../app/edition";
import type { GameScreenProps } from "../app/game_screen";
import { inShort } from "../battle/entry";
import { Choice, useActions } from "../table/attention";
import { Notice } from "../ui/notice";
import { capital } from "../ui/words";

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

export function Flagged({ screen, action, by }: Props & { by: string }): JSX.Element {
  const [cause] = useActions(screen, [by]);
  const before = useResource((signal) => beforeCorrection(screen.base, action, signal), [by]).value;
  return (
    <Notice tone="warn">
      <div class="stack tight small">
        <b>A correction changed this.</b>
        <div class="row">
          <Choice screen={screen} action={action} command="keep">
            Keep as played
          </Choice>
          {action.standing === "played" ? (
            <Choice screen={screen} action={action} command="accept">
              Accept the change
            </Choice>
          ) : (
            <Choice screen={screen} action={action} command="retract">
              Undo it
            </Choice>
          )}
        </div>
        {cause && <p>The correction was to “{capital(cause.headline)}”.</p>}
        {before && <p>Before that: {inShort(before)}.</p>}
      </div>
    </Notice>
  );
}

export function Duplicate({ screen, action, of }: Props & { of: string }): JSX.Element {
  const [first] = useActions(screen, [of]);
  return (
    <Notice tone="warn" icon={Copy}>
      <div class="stack tight small">
        <b>This may have been entered twice.</b>
        <div class="row">
          <Choice screen={screen} action={action} command="retract">
            Drop the second
          </Choice>
          <Choice screen={screen} action={action} command="accept">
            Both happened
          </Choice>
        </div>
        {first && (
          <p>
            {capital(first.author)} had already entered: {inShort(first)}.
          </p>
        )}
      </div>
    </Notice>
  );
}
