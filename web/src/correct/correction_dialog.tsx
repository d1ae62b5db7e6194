// Corrects the record, after a preview of all that would change.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { path } from "../api/client";
import type { ChangeWithState, Fields, State } from "../api/types";
import { useTask } from "../api/use_resource";
import { Entry } from "../battle/entry";
import type { PendingWrite } from "../outbox/entry";
import { revise } from "../outbox/revise";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import type { ActionDialogProps } from "../whatif/action_dialog";
import { ChangeForm } from "../whatif/change_form";
import { actionFields, type Changes } from "../whatif/editable_fields";
import { ChangePreview } from "./change_preview";

interface Proposal {
  how: "amend" | "retract";
  body: PendingWrite["body"];
  /** The end of the line, as the preview found it. */
  from: State;
  change: ChangeWithState;
}

const MOVED_ON = "The game has moved on since this preview. Look at it again before you correct.";

export function CorrectionDialog({
  screen,
  action,
  state,
  onClose,
}: ActionDialogProps): JSX.Element {
  const [changes, setChanges] = useState<Changes>({});
  const [why, setWhy] = useState("");
  const [proposal, setProposal] = useState<Proposal>();
  const task = useTask();

  async function preview(how: "amend" | "retract"): Promise<void> {
    const route = path`/actions/${action.id}/${how}`;
    const reason: Fields = why.trim() ? { why: why.trim() } : {};
    const body = how === "amend" ? { ...reason, set: changes } : reason;
    const from = screen.state;
    const change = await screen.write(route, body, { query: { preview: true } });
    setProposal({ how, body, from, change });
  }

  function apply({ how, body, from }: Proposal): void {
    if (from.head === screen.state.head) {
      revise(screen, action, how, body);
      onClose();
    } else {
      setProposal(undefined);
      task.run(() => Promise.reject(new Error(MOVED_ON)));
    }
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (proposal) apply(proposal);
    else task.run(() => preview("amend"));
  }

  const form = (
    <>
      <div class="card">
        <Entry action={action} system={screen.system} state={state} brief />
      </div>
      <ChangeForm
        groups={actionFields(action, screen.system, state)}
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
        {proposal ? <ChangePreview screen={screen} {...proposal} /> : form}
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
