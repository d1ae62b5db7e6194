// The games that this browser keeps.
import "./standalone.css";

import { Plus, RefreshCw, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { loadSystems } from "../api/systems";
import { useResource } from "../api/use_resource";
import { useWatched } from "../api/watched";
import { GameImport } from "../club/game_import";
import { GameRow } from "../games/game_row";
import { Button, LinkButton } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm_dialog";
import { Notice } from "../ui/notice";
import { Empty, Loading } from "../ui/states";
import { BROWSERS_FORGET, gameTitle } from "../ui/words";
import type { StoredGame } from "./database";
import { hosting } from "./hosting";
import { deleteGame, storedGames } from "./local_games";
import { isSaved, SaveButton, SavedBadge, StorageWarning } from "./saving";

function Kept({ stored, system }: { stored: StoredGame; system: string }): JSX.Element {
  const { game } = stored;
  const [deleting, setDeleting] = useState(false);
  return (
    <li class="kept-game">
      <GameRow game={game} system={system} />
      <div class="game-row-tools row">
        <span class="grow">
          <SavedBadge stored={stored} />
        </span>
        <SaveButton id={game.id} />
        <Button
          compact
          kind="quiet"
          icon={Trash2}
          label="Delete"
          onClick={() => setDeleting(true)}
        />
      </div>
      {deleting && (
        <ConfirmDialog
          title={`Delete “${gameTitle(game)}” from this browser?`}
          verb="Delete the game"
          onConfirm={() => deleteGame(game.id)}
          onClose={() => setDeleting(false)}
        >
          {isSaved(stored)
            ? "You can open its saved file again, but that does not hold its what-ifs."
            : "It has entries that are in no file, and they will be lost for good."}
        </ConfirmDialog>
      )}
    </li>
  );
}

function HostingNews(): JSX.Element | null {
  const news = useWatched(hosting);
  if (news === "unkept") return null;
  if (news === "kept") return <p class="soft small">This app now opens with no network.</p>;
  return (
    <Notice>
      A new version of Adjutant is ready.{" "}
      <Button compact icon={RefreshCw} onClick={() => location.reload()}>
        Use it now
      </Button>
    </Notice>
  );
}

export function HomeScreen(): JSX.Element {
  const games = useWatched(storedGames);
  const systems = useResource(loadSystems, []);
  const label = (id: string): string => systems.value?.find((each) => each.id === id)?.label ?? id;
  return (
    <div class="page stack">
      <div class="row">
        <h1 class="grow">Games</h1>
        <LinkButton href="#/new" kind="primary" icon={Plus}>
          New game
        </LinkButton>
      </div>
      <StorageWarning />
      {systems.error && <Notice tone="bad">{systems.error.message}</Notice>}
      {games?.some((stored) => !isSaved(stored)) && (
        <Notice tone="warn">Save each game as a file. {BROWSERS_FORGET}</Notice>
      )}
      {!games && <Loading />}
      {games?.length === 0 && (
        <Empty title="The journal is still blank">
          <p>
            There is no server here: your games are kept on this device alone. Save each as a file.
          </p>
        </Empty>
      )}
      {!!games?.length && (
        <ul class="game-list plain card">
          {games.map((stored) => (
            <Kept key={stored.game.id} stored={stored} system={label(stored.game.system)} />
          ))}
        </ul>
      )}
      <div class="stack tight">
        <GameImport label="Open a .battle file" />
      </div>
      <HostingNews />
    </div>
  );
}
