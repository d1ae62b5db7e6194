// Saving a game as a file, and the warning that stands until that is done.
import { Download, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";

import { branchPath, get, path } from "../api/client";
import type { Game } from "../api/types";
import { useTask } from "../api/use_resource";
import { useWatched } from "../api/watched";
import { download, fileName } from "../club/files";
import { Button } from "../ui/button";
import { Badge, Notice } from "../ui/notice";
import { BROWSERS_FORGET } from "../ui/words";
import type { StoredGame } from "./database";
import { storedGames, unstored } from "./local_games";

export function isSaved({ now, saved }: StoredGame): boolean {
  return now.line === saved?.line && now.head === saved.head;
}

export function SavedBadge({ stored }: { stored?: StoredGame }): JSX.Element {
  if (stored && isSaved(stored)) return <Badge tone="good">Saved as a file</Badge>;
  return (
    <Badge tone="warn" icon={TriangleAlert}>
      {stored?.saved ? "Changed since it was saved" : "Only in this browser"}
    </Badge>
  );
}

async function save(id: string): Promise<void> {
  const { title, line } = await get<Game>(path`/games/${id}`);
  await download(`${fileName(title)}.battle`, `${branchPath(id, line)}/export`, {
    format: "battle",
  });
}

export function SaveButton({ id }: { id: string }): JSX.Element {
  const task = useTask();
  return (
    <>
      <Button compact icon={Download} disabled={task.busy} onClick={() => task.run(() => save(id))}>
        Save file
      </Button>
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
    </>
  );
}

export function StorageWarning(): JSX.Element | null {
  return useWatched(unstored) ? (
    <Notice tone="bad">
      This browser is not keeping your changes. Save the game as a file before you close the page.
    </Notice>
  ) : null;
}

/** It is there whether or not the game is saved, so that the table does not jump under a thumb. */
export function SaveBar({ id }: { id: string }): JSX.Element {
  const stored = useWatched(storedGames)?.find(({ game }) => game.id === id);
  const failing = useWatched(unstored);
  return (
    <>
      <div class="game-labels row small">
        <SavedBadge stored={failing ? undefined : stored} />
        <SaveButton id={id} />
      </div>
      <StorageWarning />
      {stored?.game.ended && !isSaved(stored) && (
        <Notice tone="warn">Save the game before you leave. {BROWSERS_FORGET}</Notice>
      )}
    </>
  );
}
