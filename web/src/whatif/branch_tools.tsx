// What can be done with a branch: name it, archive it, adopt it, or attach it to a dispute.
import { Archive, ArchiveRestore, Flag, PenLine, Scale } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, path, send } from "../api/client";
import type { Branch, Play } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import { type GameScreenProps, mayRework, mayUmpire } from "../app/game_screen";
import { gameHref, navigate } from "../app/router";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { DisputeDialog } from "./dispute";

interface Props {
  screen: GameScreenProps;
  branch: Branch;
  onChanged: () => void;
}

function Attachment({
  screen,
  branch,
  parent,
  at,
}: Props & { parent: string; at: string }): JSX.Element {
  const [open, setOpen] = useState(false);
  const route = path`/games/${screen.game.id}/branches/${parent}/actions/${at}`;
  const play = useResource((signal) => get<Play>(route, { signal }), [route, open]).value;
  const dispute = play?.dispute?.what_if === branch.name ? play.dispute : undefined;
  return (
    <>
      <Button compact icon={Scale} disabled={!play} onClick={() => setOpen(true)}>
        {dispute ? "Decide the dispute" : "Attach to a dispute"}
      </Button>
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
      {open && play && (
        <DisputeDialog
          screen={screen}
          play={play}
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
  const { screen, branch, onChanged } = props;
  const [asking, ask] = useState<"title" | "adopt">();
  const [title, setTitle] = useState(branch.title);
  const task = useTask();
  const close = (): void => ask(undefined);
  const failure = task.error && <Notice tone="bad">{task.error.message}</Notice>;

  const change = (body: object, then = onChanged): void =>
    task.run(() => send("PATCH", screen.base, body).then(close).then(then));
  const playOn = (): void => navigate(gameHref(screen.game.id, branch.name, "table"));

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
      {!branch.is_line && mayUmpire(screen.seat) && (
        <Button
          compact
          icon={branch.archived ? ArchiveRestore : Archive}
          onClick={() => change({ archived: !branch.archived })}
        >
          {branch.archived ? "Restore" : "Archive"}
        </Button>
      )}
      {!branch.is_line && mayUmpire(screen.seat) && (
        <Button compact icon={Flag} onClick={() => ask("adopt")}>
          Adopt
        </Button>
      )}
      {branch.parent && branch.at && (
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
      {asking === "adopt" && (
        <Dialog title="Adopt this line?" onClose={close}>
          <div class="stack">
            <p>
              Play will go on from the end of this line, so set the figures on the table to match
              it. The other line is kept, and can be adopted again.
            </p>
            {failure}
            <Button
              kind="primary"
              disabled={task.busy}
              onClick={() => change({ adopt: true }, playOn)}
            >
              Play on from here
            </Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
