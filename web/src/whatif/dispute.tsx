// A dispute over one action: the claim, the what-if that tried it, and the umpire's decision.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { branchPath, path, post } from "../api/client";
import { useTask } from "../api/use_resource";
import { mayUmpire } from "../app/game_screen";
import { branchTitle } from "../battle/branches";
import { Entry } from "../battle/entry";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import type { ActionDialogProps } from "./action_dialog";

interface Props extends ActionDialogProps {
  /** The branch that holds the action, if it is not the screen's. */
  on?: string;
  whatIf?: string;
}

export function DisputeDialog(props: Props): JSX.Element {
  const { screen, action, state, onClose, on = screen.branch } = props;
  const recorded: Record<string, string> = {
    claim: action.dispute?.claim ?? "",
    what_if: action.dispute?.what_if ?? "",
    decision: action.dispute?.decision ?? "",
  };
  const [typed, setTyped] = useState<Record<string, string>>(
    props.whatIf ? { ...recorded, what_if: props.whatIf } : recorded,
  );
  const task = useTask();
  const changes = Object.entries(typed).filter(([name, text]) => text !== recorded[name]);

  const bound = (name: string) => ({
    value: typed[name],
    onInput: (event: { currentTarget: { value: string } }) =>
      setTyped({ ...typed, [name]: event.currentTarget.value }),
  });

  function submit(event: Event): void {
    event.preventDefault();
    const route = path`/actions/${action.id}/dispute`;
    const body = Object.fromEntries(changes);
    const save = (): Promise<unknown> =>
      on === screen.branch
        ? screen.write(route, body)
        : post(branchPath(screen.game.id, on) + route, body);
    task.run(() => save().then(onClose));
  }

  return (
    <Dialog title="Dispute" onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <div class="card">
          <Entry action={action} system={screen.system} state={state} brief />
        </div>
        <label class="field">
          <span class="field-label">The claim</span>
          <textarea rows={2} required {...bound("claim")} />
        </label>
        <label class="field">
          <span class="field-label">The what-if that tried it</span>
          <select {...bound("what_if")}>
            <option value="">None</option>
            {screen.branches
              .filter(({ name, parent }) => parent === on || name === recorded.what_if)
              .map((branch) => (
                <option
                  key={branch.name}
                  value={branch.name}
                  selected={branch.name === typed.what_if}
                >
                  {[branchTitle(branch), branch.question].filter(Boolean).join(": ")}
                </option>
              ))}
          </select>
        </label>
        {mayUmpire(screen.member) && (
          <label class="field">
            <span class="field-label">The umpire’s decision</span>
            <textarea rows={2} {...bound("decision")} />
          </label>
        )}
        {task.error && <Notice tone="bad">{task.error.message}</Notice>}
        <div class="dialog-foot">
          <Button kind="primary" submit disabled={changes.length === 0 || task.busy}>
            {typed.decision ? "Record the decision" : "Record the dispute"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
