// Games into the club from files, and out of it as reports and files.
import { Download, FileText } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get } from "../api/client";
import type { Game, Page } from "../api/types";
import { useResource } from "../api/use_resource";
import { GameSearch } from "../games/game_search";
import { Button, LinkButton } from "../ui/button";
import { Badge } from "../ui/notice";
import { Empty, Loaded } from "../ui/states";
import { day, gameTitle } from "../ui/words";
import { GameImport } from "./game_import";
import { ReportDialog } from "./report";

const GAMES_LISTED = 20;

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
  return (
    <>
      <section class="card stack tight">
        <h2>Import a game</h2>
        <p class="soft">
          A <code>.battle</code> file holds one line of play as text. A longer copy of one that a
          phone saved adds only the rest. An archive holds every branch, with the signed log. A file
          is read whole or not at all.
        </p>
        <GameImport label="Choose a file" />
      </section>
      <Exports />
      <section class="card stack tight">
        <h2>For a night with no laptop</h2>
        <p class="soft">
          The same app runs in one phone, with no server, and saves games as files to import here.
          An iPhone needs it on a web host that has HTTPS.
        </p>
        <div class="row">
          <LinkButton icon={Download} href="adjutant.html">
            One HTML file
          </LinkButton>
          <LinkButton icon={Download} href="adjutant-app.zip">
            For a web host
          </LinkButton>
        </div>
      </section>
    </>
  );
}
