// The club's games, newest first, with search and filters that are kept in the address.
import { Pencil, Plus, Search, Upload } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, getAll, queryString } from "../api/client";
import { loadSystems } from "../api/systems";
import type { Game, Membership, Page, Person } from "../api/types";
import { useResource } from "../api/use_resource";
import { runsClub } from "../app/game_screen";
import { navigate } from "../app/router";
import { Button, LinkButton } from "../ui/button";
import { Choice } from "../ui/choice";
import { Notice } from "../ui/notice";
import { Empty, Loaded } from "../ui/states";
import { gameTitle } from "../ui/words";
import { GameDialog } from "./game_dialog";
import { GameRow } from "./game_row";
import { GameSearch } from "./game_search";
import { GuestGames } from "./guest_games";

const PAGE_SIZE = 30;
const FILTERS = ["q", "player", "winner", "show"] as const;
type Filters = Record<(typeof FILTERS)[number], string>;

const SHOWN: Record<string, { label: string; query: Record<string, string> }> = {
  "": { label: "Current", query: {} },
  archived: { label: "Archived", query: { archived: "true" } },
  tests: { label: "Tests", query: { archived: "any", test: "true" } },
  all: { label: "All", query: { archived: "any" } },
};

async function loadGames(
  filters: Filters,
  pages: number,
  signal: AbortSignal,
): Promise<Page<Game>> {
  const { show, q, player, winner } = filters;
  const wanted = { q: q.trim(), player, winner, ...SHOWN[show]?.query, limit: PAGE_SIZE };
  const all: Page<Game> = { items: [], next: "" };
  for (let page = 0; page < pages && all.next !== null; page++) {
    const query = { ...wanted, after: all.next };
    const { items, next }: Page<Game> = await get<Page<Game>>("/games", { query, signal });
    all.items.push(...items);
    all.next = next;
  }
  return all;
}

interface FilterProps {
  filters: Filters;
  games: Game[];
  onChange: (change: Partial<Filters>) => void;
}

function FilterBar({ filters, games, onChange }: FilterProps): JSX.Element {
  const members = useResource((signal) => getAll<Person>("/people", { signal }), []).value ?? [];
  // A guest is known only from the games that are listed.
  const known = [...members, ...games.flatMap(({ players }) => players)].map(({ name }) => name);
  const names = [...new Set([...known, filters.player, filters.winner])]
    .filter((name) => name && name !== "draw")
    .sort((one, other) => one.localeCompare(other))
    .map((name): [string, string] => [name, name]);
  return (
    <div class="game-filters">
      <Choice
        label="Played by"
        value={filters.player}
        options={[["", "Anyone"], ...names]}
        onChange={(player) => onChange({ player })}
      />
      <Choice
        label="Won by"
        value={filters.winner}
        options={[["", "Anyone"], ["draw", "Nobody: a draw"], ...names]}
        onChange={(winner) => onChange({ winner })}
      />
      <Choice
        label="Show"
        value={filters.show}
        options={Object.entries(SHOWN).map(([name, { label }]) => [name, label])}
        onChange={(show) => onChange({ show })}
      />
    </div>
  );
}

function NoGames({ filtered }: { filtered: boolean }): JSX.Element {
  return filtered ? (
    <Empty title="No game matches" icon={Search}>
      <p>Search looks at titles, dates, sides, players and rule systems.</p>
    </Empty>
  ) : (
    <Empty title="The journal is still blank">
      <p>Start a game, muster both sides, and log it roll by roll.</p>
    </Empty>
  );
}

export function GamesScreen(props: { query: URLSearchParams; member: Membership }): JSX.Element {
  const filters = Object.fromEntries(
    FILTERS.map((name) => [name, props.query.get(name) ?? ""]),
  ) as Filters;
  const [pages, setPages] = useState(1);
  const [edited, edit] = useState<Game>();
  const games = useResource(
    (signal) => loadGames(filters, pages, signal),
    [...Object.values(filters), pages],
  );
  const systems = useResource(loadSystems, []).value;
  const systemLabel = (id: string): string => systems?.find((each) => each.id === id)?.label ?? id;
  const keeps = runsClub(props.member);

  function filter(change: Partial<Filters>): void {
    setPages(1);
    navigate(`#/${queryString({ ...filters, ...change })}`, { replace: true });
  }

  return (
    <div class="page stack">
      <div class="row">
        <h1 class="grow list-title">Games</h1>
        {keeps && (
          <>
            <LinkButton href="#/club/files" icon={Upload}>
              Import
            </LinkButton>
            <LinkButton href="#/new" kind="primary" icon={Plus}>
              New game
            </LinkButton>
          </>
        )}
      </div>
      <GameSearch words={filters.q} onChange={(q) => filter({ q })} />
      <FilterBar filters={filters} games={games.value?.items ?? []} onChange={filter} />
      {games.value && games.error && <Notice tone="bad">{games.error.message}</Notice>}
      <Loaded resource={games}>
        {({ items }) =>
          items.length === 0 ? (
            <NoGames filtered={Object.values(filters).some(Boolean)} />
          ) : (
            <ul class="game-list plain card">
              {items.map((game) => (
                <li key={game.id}>
                  <GameRow game={game} system={systemLabel(game.system)} />
                  {keeps && (
                    <Button
                      kind="quiet"
                      icon={Pencil}
                      label={`Edit ${gameTitle(game)}`}
                      onClick={() => edit(game)}
                    />
                  )}
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {games.value?.next && <Button onClick={() => setPages(pages + 1)}>Show older games</Button>}
      <GuestGames />
      {edited && (
        <GameDialog game={edited} onChanged={games.reload} onClose={() => edit(undefined)} />
      )}
    </div>
  );
}
