// Entries are sent only while their game is open, so the other screens lead back to any that wait.
import { CloudOff } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { path } from "../api/client";
import { database } from "../api/database";
import { readStored, writeStored } from "../api/storage";
import type { Game } from "../api/types";
import { useResource } from "../api/use_resource";
import { useWatched } from "../api/watched";
import { gameHref } from "../app/router";
import { isWaiting } from "../outbox/entry";
import { EntryStore } from "../outbox/entry_store";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { counted, gameTitle } from "../ui/words";
import { keptReply } from "./kept";

async function gamesWithEntries(): Promise<string[]> {
  const entries = await (await database()).getAll("outbox");
  const games = [...new Set(entries.filter(isWaiting).map(({ game }) => game))];
  await Promise.all(games.map((game) => EntryStore.of(game).refresh()));
  return games;
}

function Unsent({ id }: { id: string }): JSX.Element | null {
  const waiting = useWatched(EntryStore.of(id).entries).filter(isWaiting);
  const kept = useResource(() => keptReply<{ game: Game }>(`game ${id}`), [id]).value;
  // The game may have been deleted, and then its entries can never go.
  const setting = `unsent.dismissed.${id}`;
  const [dismissed, setDismissed] = useState(() => readStored(setting, ""));
  const last = waiting.at(-1);
  if (!last || last.key === dismissed) return null;

  function dismiss(key: string): void {
    writeStored(setting, key);
    setDismissed(key);
  }

  return (
    <div class="page unsent">
      <Notice tone="warn" icon={CloudOff}>
        This device has {counted(waiting.length, "entry", "entries")} to send, and sends only while
        the game is open.{" "}
        <a href={last.follow ? path`#/games/${id}` : gameHref(id, last.branch, "table")}>
          Open {kept ? `“${gameTitle(kept.game)}”` : "the game"}
        </a>{" "}
        <Button compact kind="quiet" onClick={() => dismiss(last.key)}>
          Dismiss
        </Button>
      </Notice>
    </div>
  );
}

export function UnsentEntries(): JSX.Element {
  const games = useResource(gamesWithEntries, []).value ?? [];
  return (
    <>
      {games.map((id) => (
        <Unsent key={id} id={id} />
      ))}
    </>
  );
}
