// Starts a what-if: one action changed, on a branch of its own.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { newKey, path, post } from "../api/client";
import type { Branch } from "../api/types";
import { useTask } from "../api/use_resource";
import { gameHref, navigate } from "../app/router";
import { Entry } from "../battle/entry";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import type { ActionDialogProps } from "./action_dialog";
import { LeverFields } from "./lever_fields";
import { actionLevers, type Changes, houseLevers } from "./levers";

const SEQUELS = {
  ask: "Replay the rest, and ask for missing dice",
  simulate: "Replay the rest, and simulate missing dice",
  stop: "Stop here, to play on by hand",
};

export function ForkDialog({ screen, play, state, onClose }: ActionDialogProps): JSX.Element {
  const { game, branch, system } = screen;
  const [changes, setChanges] = useState<Changes>({});
  const [title, setTitle] = useState("");
  const [sequel, setSequel] = useState("ask");
  const key = useMemo(newKey, [changes, title, sequel]);
  const task = useTask();
  const ready = Object.keys(changes).length > 0 || sequel === "stop";

  async function fork(): Promise<void> {
    const body = {
      from: branch,
      at: play.id,
      set: changes,
      title: title.trim() || undefined,
      stop: sequel === "stop",
      simulate: sequel === "simulate",
    };
    const headers = { "Idempotency-Key": key };
    const made = await post<Branch>(path`/games/${game.id}/branches`, body, { headers });
    navigate(gameHref(game.id, made.name, "what-if"));
  }

  function submit(event: Event): void {
    event.preventDefault();
    task.run(fork);
  }

  return (
    <Dialog title="What if…" onClose={onClose}>
      <form class="stack tight" onSubmit={submit}>
        <div class="card">
          <Entry play={play} system={system} state={state} brief />
        </div>
        <LeverFields
          groups={[...actionLevers(play, system, state), ...houseLevers(play, system, state)]}
          changes={changes}
          onChange={setChanges}
        />
        <label class="field">
          <span class="field-label">Then</span>
          <select value={sequel} onChange={(event) => setSequel(event.currentTarget.value)}>
            {Object.entries(SEQUELS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </label>
        <label class="field">
          <span class="field-label">Title (optional)</span>
          <input value={title} onInput={(event) => setTitle(event.currentTarget.value)} />
          <span class="field-hint">The game as played is not touched.</span>
        </label>
        {task.error && <Notice tone="bad">{task.error.message}</Notice>}
        <div class="dialog-foot">
          <Button kind="primary" submit disabled={!ready || task.busy}>
            See what happens
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
