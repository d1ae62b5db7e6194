// Renaming, dating, marking and binning one game.
import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { path, request, send } from "../api/client";
import type { Game } from "../api/types";
import { useTask } from "../api/use_resource";
import { FieldInput, plainField } from "../battle/field_input";
import { Button } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm_dialog";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { gameTitle } from "../ui/words";

interface Props {
  game: Game;
  onChanged: () => void;
  onClose: () => void;
}

const MARKS = [
  ["test", "It is a test, so leave it out of results and statistics"],
  ["archived", "Archive it, so that it is listed only when asked for"],
] as const;

export function GameDialog({ game, onChanged, onClose }: Props): JSX.Element {
  const route = path`/games/${game.id}`;
  // Only what is touched is sent, so that another deputy's change to the rest stands.
  const [changes, setChanges] = useState<Partial<Game>>({});
  const [binning, setBinning] = useState(false);
  const task = useTask();
  const shown = { ...game, ...changes };

  function submit(event: Event): void {
    event.preventDefault();
    task.run(() => send("PATCH", route, changes).then(onChanged).then(onClose));
  }

  if (binning) {
    return (
      <ConfirmDialog
        title={`Put “${gameTitle(game)}” in the bin?`}
        verb="Yes, bin it"
        onConfirm={() => request("DELETE", route).then(onChanged)}
        onClose={onClose}
      >
        Nobody can open it there, even if they are playing it now. The owner can restore it.
      </ConfirmDialog>
    );
  }
  return (
    <Dialog title={gameTitle(game)} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <FieldInput
          field={plainField("title", "Title")}
          value={shown.title}
          onChange={(title) => setChanges({ ...changes, title })}
        />
        <label class="field">
          <span class="field-label">Played on</span>
          <input
            type="date"
            value={shown.date ?? ""}
            onInput={(event) => setChanges({ ...changes, date: event.currentTarget.value })}
          />
        </label>
        {MARKS.map(([mark, label]) => (
          <label key={mark} class="check">
            <input
              type="checkbox"
              checked={shown[mark]}
              onChange={() => setChanges({ ...changes, [mark]: !shown[mark] })}
            />
            {label}
          </label>
        ))}
        {task.error && <Notice tone="bad">{task.error.message}</Notice>}
        <div class="row spread">
          <Button kind="primary" submit disabled={task.busy}>
            Save
          </Button>
          <Button kind="danger" icon={Trash2} onClick={() => setBinning(true)}>
            Put in the bin
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
