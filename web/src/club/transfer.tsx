// Games into the club from files, and out of it as reports and files.
import { FileText } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, newKey, post } from "../api/client";
import type { Game, Page } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import { gameHref, navigate } from "../app/router";
import { GameSearch } from "../games/game_search";
import { Button } from "../ui/button";
import { Badge, Notice } from "../ui/notice";
import { Empty, Loaded } from "../ui/states";
import { day, gameTitle } from "../ui/words";
import { FilePicker } from "./file_picker";
import { ReportDialog } from "./report";

const GAMES_LISTED = 20;

async function importGame(file: File): Promise<void> {
  // The server tells an archive from notation by its first bytes.
  const headers = { "Idempotency-Key": newKey() };
  const game = await post<Game>("/games", file, { headers });
  navigate(gameHref(game.id, game.line, "review"));
}

function Exports(): JSX.Element {
  const [words, setWords] = useState("");
  const [chosen, choose] = useState<Game>();
  const games = useResource(
    (signal) =>
      get<Page<Game>>("/games", { query: { q: words.trim(), limit: GAMES_LISTED }, signal }),
    [words],
  );
  const row = (game: Game): JSX.Element => (
    <li key={game.id} class="row">
      <span class="grow">
        <b>{gameTitle(game)}</b>{" "}
        <time class="soft small" dateTime={game.created}>
          {day(game.created)}
        </time>{" "}
        {game.generated && <Badge tone="info">Generated</Badge>}
      </span>
      <Button compact icon={FileText} onClick={() => choose(game)}>
        Report and export
      </Button>
    </li>
  );
  return (
    <section class="card stack tight">
      <h2>Export a game</h2>
      <GameSearch words={words} onChange={setWords} />
      <Loaded resource={games}>
        {({ items, next }) => (
          <>
            {items.length === 0 && (
              <Empty title={words ? "No game matches" : "There are no games yet"} />
            )}
            <ul class="plain exports">{items.map(row)}</ul>
            {next && <p class="soft small">Search to find older games.</p>}
          </>
        )}
      </Loaded>
      {chosen && (
        <ReportDialog game={chosen} branch={chosen.line} onClose={() => choose(undefined)} />
      )}
    </section>
  );
}

export function Transfer(): JSX.Element {
  const task = useTask();
  return (
    <>
      <section class="card stack tight">
        <h2>Import a game</h2>
        <p class="soft">
          A <code>.battle</code> file holds one line of play as text. An archive holds every branch,
          with the signed log. A file is read whole or not at all.
        </p>
        <div class="row">
          <FilePicker
            label="Choose a file"
            disabled={task.busy}
            onPick={(file) => task.run(() => importGame(file))}
          />
          {task.busy && <span role="status">Reading it…</span>}
        </div>
        {task.error && <Notice tone="bad">{task.error.message}</Notice>}
      </section>
      <Exports />
    </>
  );
}
