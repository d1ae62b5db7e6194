// Makes a branch the line in play, after saying what that leaves behind.
import type { JSX } from "preact";

import { PRECONDITION_FAILED, Refusal, send } from "../api/client";
import type { Branch } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { gameHref, navigate } from "../app/router";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { counted } from "../ui/words";

interface Props {
  screen: GameScreenProps;
  onClose: () => void;
}

const ADOPT = { adopt: true };
const MOVED_ON = "Play has moved on since you opened this. Read it again before you adopt.";

export function AdoptDialog({ screen, onClose }: Props): JSX.Element {
  const { game, branch, base } = screen;
  const preview = useResource(
    (signal) => send<Branch>("PATCH", base, ADOPT, { query: { preview: true }, signal }),
    [base],
  );
  const task = useTask();
  const waiting = screen.state.waiting.length;

  async function adopt(ifMatch: string): Promise<void> {
    try {
      await send("PATCH", base, ADOPT, { headers: { "If-Match": ifMatch } });
    } catch (thrown) {
      if (!(thrown instanceof Refusal) || thrown.status !== PRECONDITION_FAILED) throw thrown;
      preview.reload();
      throw new Error(MOVED_ON);
    }
    navigate(gameHref(game.id, branch, "table"));
  }

  return (
    <Dialog title="Adopt this line?" onClose={onClose}>
      <Loaded resource={preview}>
        {({ adoption }) => (
          <div class="stack">
            {task.error && <Notice tone="bad">{task.error.message}</Notice>}
            {adoption?.warning && <Notice tone="warn">{adoption.warning}</Notice>}
            {waiting > 0 && (
              <Notice tone="warn">
                On this line, {counted(waiting, "action still waits", "actions still wait")} for
                dice or an answer, with no effect until then. Finish {waiting === 1 ? "it" : "them"}{" "}
                at the Table before you move any figures.
              </Notice>
            )}
            <p>
              Play will go on from the end of this line, on everyone’s screen, so set the figures on
              the table to match it. The other line is kept, and can be adopted again.
            </p>
            <Button
              kind="primary"
              disabled={task.busy || preview.loading || !adoption}
              onClick={() => adoption && task.run(() => adopt(adoption.if_match))}
            >
              Play on from here
            </Button>
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
