// The club's games, newest first, with search.
import { Plus, Search, Upload } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, queryString } from "../api/client";
import { loadSystems } from "../api/systems";
import type { Game, Page } from "../api/types";
import { useResource } from "../api/use_resource";
import { gameHref, navigate } from "../app/router";
import { Button, LinkButton } from "../ui/button";
import { Badge, Notice } from "../ui/notice";
import { Empty, Loaded } from "../ui/states";
import { day, gameTitle } from "../ui/words";
import { GameSearch } from "./game_search";
import "./games.css";

const PAGE_SIZE = 30;

async function loadGames(words: string, pages: number, signal: AbortSignal): Promise<Page<Game>> {
  const all: Page<Game> = { items: [], next: "" };
  for (let page = 0; page < pages && all.next !== null; page++) {
    const query = { q: words.trim(), limit: PAGE_SIZE, after: all.next };
    const { items, next }: Page<Game> = await get<Page<Game>>("/games", { query, signal });
    all.items.push(...items);
    all.next = next;
  }
  return all;
}

function Progress({ game }: { game: Game }): JSX.Element {
  if (game.ended) return <Badge>Ended in turn {game.turn}</Badge>;
  return game.turn > 0 ? (
    <Badge tone="good">Turn {game.turn}</Badge>
  ) : (
    <Badge tone="warn">Setting up</Badge>
  );
}

function GameRow({ game, system }: { game: Game; system: string }): JSX.Element {
  return (
    <a class="game-row" href={gameHref(game.id, game.line, game.ended ? "review" : "table")}>
      <span class="game-row-title">{gameTitle(game)}</span>
      <span class="soft small">
        {[game.sides.join(" against "), system, day(game.created)].filter(Boolean).join(" · ")}
      </span>
      <span class="game-row-labels row">
        {game.generated && <Badge tone="info">Generated</Badge>}
        <Progress game={game} />
      </span>
    </a>
  );
}

function NoGames({ words }: { words: string }): JSX.Element {
  return words ? (
    <Empty title="No game matches" icon={Search}>
      <p>Search looks at titles, sides and rule systems.</p>
    </Empty>
  ) : (
    <Empty title="The journal is still blank">
      <p>Start a game, muster both sides, and log it roll by roll.</p>
    </Empty>
  );
}

export function GamesScreen({ query }: { query: URLSearchParams }): JSX.Element {
  const words = query.get("q") ?? "";
  const [pages, setPages] = useState(1);
  const games = useResource((signal) => loadGames(words, pages, signal), [words, pages]);
  const systems = useResource(loadSystems, []).value;
  const systemLabel = (id: string): string => systems?.find((each) => each.id === id)?.label ?? id;

  function search(q: string): void {
    setPages(1);
    navigate(`#/${queryString({ q })}`, { replace: true });
  }

  return (
    <div class="page stack">
      <div class="row">
        <h1 class="grow">Games</h1>
        <LinkButton href="#/club/files" icon={Upload}>
          Import
        </LinkButton>
        <LinkButton href="#/new" kind="primary" icon={Plus}>
          New game
        </LinkButton>
      </div>
      <GameSearch words={words} onChange={search} />
      {games.value && games.error && <Notice tone="bad">{games.error.message}</Notice>}
      <Loaded resource={games}>
        {({ items }) =>
          items.length === 0 ? (
            <NoGames words={words} />
          ) : (
            <ul class="game-list plain card">
              {items.map((game) => (
                <li key={game.id}>
                  <GameRow game={game} system={systemLabel(game.system)} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {games.value?.next && <Button onClick={() => setPages(pages + 1)}>Show older games</Button>}
    </div>
  );
}
