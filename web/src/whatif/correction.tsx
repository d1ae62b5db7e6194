// Corrects the record, after a preview of all that would change, and clears the flags it leaves.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, getAll, newKey, post, PRECONDITION_FAILED, Refusal } from "../api/client";
import type { Change, Play, State } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import { type GameScreenProps, mayRework } from "../app/game_screen";
import type { Deed } from "../audit/types";
import { Entry } from "../battle/entry";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { capital, counted } from "../ui/words";
import type { ActionDialogProps } from "./action_dialog";
import { LeverFields } from "./lever_fields";
import { actionLevers, type Changes } from "./levers";
import { UnitDifferences } from "./unit_differences";

interface Proposal {
  route: string;
  body: object;
  /** The end of the line, as the preview found it. */
  from: State;
  change: Change;
  key: string;
}

const MOVED_ON = "The game has moved on since this preview. Look at it again before you correct.";

function Preview({
  screen,
  proposal,
}: {
  screen: GameScreenProps;
  proposal: Proposal;
}): JSX.Element {
  const { change, from } = proposal;
  const unlisted = change.changed_count - change.changed.length;
  const entry = (play: Play): JSX.Element => (
    <div key={play.id} class="card">
      <Entry play={play} system={screen.system} state={from} brief>
        {play.before && <p class="soft small">Was: {inShort(play.before)}</p>}
      </Entry>
    </div>
  );
  return (
    <>
      <Notice>This is a preview. Nothing has been changed yet.</Notice>
      {entry(change.action)}
      <h3 class="ruled">{counted(change.changed_count, "later action")} would change</h3>
      {change.changed.map(entry)}
      {unlisted > 0 && <p class="soft">And {unlisted} more.</p>}
      <h3 class="ruled">The table now</h3>
      <UnitDifferences a={from} b={change.state} headings={["As recorded", "Corrected"]} />
    </>
  );
}

function inShort(play: Play): string {
  return [play.text, ...play.results].map(capital).join(". ");
}

export function CorrectionDialog({ screen, play, state, onClose }: ActionDialogProps): JSX.Element {
  const [changes, setChanges] = useState<Changes>({});
  const [why, setWhy] = useState("");
  const [proposal, setProposal] = useState<Proposal>();
  const task = useTask();

  async function preview(how: "amend" | "retract"): Promise<void> {
    const route = `${screen.base}/actions/${play.id}/${how}`;
    const body = { set: how === "amend" ? changes : undefined, why: why.trim() || undefined };
    const from = screen.state;
    const change = await post<Change>(route, body, { query: { preview: true } });
    setProposal({ route, body, from, change, key: newKey() });
  }

  async function apply({ route, body, from, key }: Proposal): Promise<void> {
    try {
      await post(route, body, {
        headers: { "Idempotency-Key": key, "If-Match": `"${from.head}"` },
      });
      onClose();
    } catch (thrown) {
      if (!(thrown instanceof Refusal) || thrown.status !== PRECONDITION_FAILED) throw thrown;
      setProposal(undefined);
      throw new Error(MOVED_ON);
    }
  }

  function submit(event: Event): void {
    event.preventDefault();
    task.run(() => (proposal ? apply(proposal) : preview("amend")));
  }

  const form = (
    <>
      <div class="card">
        <Entry play={play} system={screen.system} state={state} brief />
      </div>
      <LeverFields
        groups={actionLevers(play, screen.system, state)}
        changes={changes}
        onChange={setChanges}
      />
      <label class="field">
        <span class="field-label">Reason</span>
        <input value={why} onInput={(event) => setWhy(event.currentTarget.value)} />
        <span class="field-hint">The audit trail keeps this, and what was first entered.</span>
      </label>
    </>
  );
  const unchanged = !proposal && Object.keys(changes).length === 0;
  return (
    <Dialog title="Correct the record" onClose={onClose}>
      <form class="stack tight" onSubmit={submit}>
        {proposal ? <Preview screen={screen} proposal={proposal} /> : form}
        {task.error && <Notice tone="bad">{task.error.message}</Notice>}
        <div class="dialog-foot">
          {proposal ? (
            <Button onClick={() => setProposal(undefined)}>Back</Button>
          ) : (
            <Button disabled={task.busy} onClick={() => task.run(() => preview("retract"))}>
              It never happened
            </Button>
          )}
          <Button kind="primary" submit disabled={unchanged || task.busy}>
            {proposal ? "Make the correction" : "Preview"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

/** A flagged action as it stood just before the correction that flagged it. */
async function beforeCorrection(
  base: string,
  play: Play,
  signal: AbortSignal,
): Promise<Play | undefined> {
  const ofKind = (kind: Deed["kind"]): Promise<Deed[]> =>
    getAll(`${base}/audit`, { query: { kind }, signal });
  const deeds = (await Promise.all([ofKind("corrected"), ofKind("undid")])).flat();
  const causes = deeds.filter(({ action }) => action === play.flagged_by);
  if (causes.length === 0) return undefined;
  const query = { as_of: Math.max(...causes.map(({ position }) => position)) - 1 };
  return get(`${base}/actions/${play.id}`, { query, signal });
}

/** For an action that a correction made come out differently. */
export function Flagged({ screen, play }: { screen: GameScreenProps; play: Play }): JSX.Element {
  const route = `${screen.base}/actions/${play.id}`;
  const before = useResource(
    (signal) => beforeCorrection(screen.base, play, signal),
    [route],
  ).value;
  const task = useTask();
  const clear = (how: string) => () => task.run(() => post(`${route}/${how}`, {}));
  return (
    <Notice tone="warn">
      <div class="stack tight small">
        <p>
          The correction of {play.flagged_by} changed this.
          {before && ` Before that: ${inShort(before)}.`}
        </p>
        {mayRework(screen) && (
          <div class="row">
            <Button compact disabled={task.busy} onClick={clear("keep")}>
              Keep as played
            </Button>
            <Button compact disabled={task.busy} onClick={clear("accept")}>
              Accept the change
            </Button>
          </div>
        )}
        {task.error && <p role="alert">{task.error.message}</p>}
      </div>
    </Notice>
  );
}
