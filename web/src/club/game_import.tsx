// Opens a file as a game, or says what became of it if the game is here already.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { newKey, post } from "../api/client";
import type { Game } from "../api/types";
import { useTask } from "../api/use_resource";
import { gameHref, navigate } from "../app/router";
import { Notice } from "../ui/notice";
import { gameTitle } from "../ui/words";
import { FilePicker } from "./file_picker";

/** A long archive takes minutes to send and verify, and the server says nothing meanwhile. */
const IMPORT_TIMEOUT = 3_600_000;
const BACKUP_NAME = /^adjutant-.*\d.*\.zip$/;

function Outcome({ game }: { game: Game }): JSX.Element | null {
  if (!game.import) return null;
  const { outcome, branch, text } = game.import;
  const undecided = outcome === "diverged";
  return (
    <Notice tone={undecided ? "warn" : "good"}>
      <b>{gameTitle(game)}.</b> {text}{" "}
      <a href={gameHref(game.id, branch, undecided ? "what-if" : "review")}>
        {undecided ? "Compare them" : "Open the game"}
      </a>
    </Notice>
  );
}

export function GameImport({ label }: { label: string }): JSX.Element {
  const task = useTask();
  const [known, setKnown] = useState<Game>();

  async function open(file: File): Promise<void> {
    setKnown(undefined);
    if (BACKUP_NAME.test(file.name)) {
      throw new Error("That is a backup of a whole club. Open it with “adjutant restore”.");
    }
    // An archive is told from notation by its first bytes. Sent as text, it would have a limit.
    const headers = { "Content-Type": "application/octet-stream", "Idempotency-Key": newKey() };
    const game = await post<Game>("/games", file, { headers, timeout: IMPORT_TIMEOUT });
    if (game.import) setKnown(game);
    else navigate(gameHref(game.id, game.line, "review"));
  }

  return (
    <>
      <div class="row">
        <FilePicker
          label={label}
          disabled={task.busy}
          onPick={(file) => task.run(() => open(file))}
        />
        {task.busy && <span role="status">Reading it…</span>}
      </div>
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
      <div role="status">{known && <Outcome game={known} />}</div>
    </>
  );
}
