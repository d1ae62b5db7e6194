// What can be done with a branch: name it, archive it, adopt it, or attach it to a dispute.
import { Archive, ArchiveRestore, Flag, PenLine, Scale } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, path, send } from "../api/client";
import type { ActionRecord, Branch, Dispute } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import { type GameScreenProps, may, mayRework, mayUmpire } from "../app/game_screen";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { AdoptDialog } from "./adopt_dialog";
import { DisputeDialog } from "./dispute";

interface Props {
  screen: GameScreenProps;
  branch: Branch;
}

function disputeLabel(attached: Dispute | undefined, mayDecide: boolean): string {
  if (!attached) return "Attach to a dispute";
  if (!mayDecide) return "Change the claim";
  return attached.decision ? "Change the decision" : "Decide the dispute";
}

function Attachment({
  screen,
  branch,
  parent,
  at,
}: Props & { parent: string; at: string }): JSX.Element {
  const [open, setOpen] = useState(false);
  const route = path`/games/${screen.game.id}/branches/${parent}/actions/${at}`;
  const action = useResource((signal) => get<ActionRecord>(route, { signal }), [route, open]).value;
  const dispute = action?.dispute?.what_if === branch.name ? action.dispute : undefined;
  return (
    <>
      {action && may(action, "dispute") && (
        <Button compact icon={Scale} onClick={() => setOpen(true)}>
          {disputeLabel(dispute, may(action, "decide"))}
        </Button>
      )}
      {dispute && (
        <div class="attached-dispute">
          <Notice tone={dispute.decision ? "good" : "warn"} icon={Scale}>
            <p>Claim: {dispute.claim}</p>
            <p>
              {dispute.decision ? `Decision: ${dispute.decision}` : "The umpire has yet to decide."}
            </p>
          </Notice>
        </div>
      )}
      {open && action && (
        <DisputeDialog
          screen={screen}
          action={action}
          state={screen.state}
          on={parent}
          whatIf={branch.name}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

export function BranchTools(props: Props): JSX.Element {
  const { screen, branch } = props;
  const [asking, ask] = useState<"title" | "adopt">();
  const [title, setTitle] = useState(branch.title);
  const task = useTask();
  const close = (): void => ask(undefined);
  const failure = task.error && <Notice tone="bad">{task.error.message}</Notice>;

  const change = (body: object): void =>
    task.run(() => send("PATCH", screen.base, body).then(close));

  function retitle(event: Event): void {
    event.preventDefault();
    change({ title: title.trim() });
  }

  return (
    <div class="row">
      {mayRework(screen) && (
        <Button compact icon={PenLine} onClick={() => ask("title")}>
          Rename
        </Button>
      )}
      {!branch.is_line && mayUmpire(screen.member) && (
        <Button
          compact
          icon={branch.archived ? ArchiveRestore : Archive}
          onClick={() => change({ archived: !branch.archived })}
        >
          {branch.archived ? "Restore" : "Archive"}
        </Button>
      )}
      {!branch.is_line && mayUmpire(screen.member) && (
        <Button compact icon={Flag} onClick={() => ask("adopt")}>
          Adopt
        </Button>
      )}
      {!branch.is_line && branch.parent && branch.at && (
        <Attachment {...props} parent={branch.parent} at={branch.at} />
      )}
      {!asking && failure}
      {asking === "title" && (
        <Dialog title="Rename this line" onClose={close}>
          <form class="stack" onSubmit={retitle}>
            <label class="field">
              <span class="field-label">Title</span>
              <input value={title} onInput={(event) => setTitle(event.currentTarget.value)} />
            </label>
            {failure}
            <Button kind="primary" submit disabled={task.busy}>
              Save
            </Button>
          </form>
        </Dialog>
      )}
      {asking === "adopt" && <AdoptDialog screen={screen} onClose={close} />}
    </div>
  );
}
