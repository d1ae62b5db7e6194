// A dispute over one action: the claim, the what-if that tried it, and the umpire's decision.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { getAll, path, post } from "../api/client";
import type { Branch } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import { mayUmpire } from "../app/game_screen";
import { Entry } from "../battle/entry";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import type { ActionDialogProps } from "./action_dialog";
import { titleOf } from "./branch_tree";

interface Props extends ActionDialogProps {
  /** The branch that holds the action, if it is not the screen's. */
  on?: string;
  whatIf?: string;
}

export function DisputeDialog(props: Props): JSX.Element {
  const { screen, play, state, onClose, on = screen.branch } = props;
  const branchesRoute = path`/games/${screen.game.id}/branches`;
  const recorded: Record<string, string> = {
    claim: play.dispute?.claim ?? "",
    what_if: play.dispute?.what_if ?? "",
    decision: play.dispute?.decision ?? "",
  };
  const [typed, setTyped] = useState<Record<string, string>>(
    props.whatIf ? { ...recorded, what_if: props.whatIf } : recorded,
  );
  const branches = useResource((signal) => getAll<Branch>(branchesRoute, { signal }), []).value;
  const task = useTask();
  const changes = Object.entries(typed).filter(([name, text]) => text !== recorded[name]);

  const bound = (name: string) => ({
    value: typed[name],
    onInput: (event: { currentTarget: { value: string } }) =>
      setTyped({ ...typed, [name]: event.currentTarget.value }),
  });

  function submit(event: Event): void {
    event.preventDefault();
    const route = branchesRoute + path`/${on}/actions/${play.id}/dispute`;
    task.run(() => post(route, Object.fromEntries(changes)).then(onClose));
  }

  return (
    <Dialog title="Dispute" onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <div class="card">
          <Entry play={play} system={screen.system} state={state} brief />
        </div>
        <label class="field">
          <span class="field-label">The claim</span>
          <textarea rows={2} required {...bound("claim")} />
        </label>
        <label class="field">
          <span class="field-label">The what-if that tried it</span>
          <select {...bound("what_if")}>
            <option value="">None</option>
            {branches
              ?.filter(({ parent }) => parent === on)
              .map((branch) => (
                <option
                  key={branch.name}
                  value={branch.name}
                  selected={branch.name === typed.what_if}
                >
                  {titleOf(branch)}
                </option>
              ))}
          </select>
        </label>
        {mayUmpire(screen.seat) && (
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
