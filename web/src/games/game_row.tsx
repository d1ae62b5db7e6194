// One game in a list: who played it, when, and how it stands.
import "./games.css";

import type { ComponentChildren, JSX } from "preact";

import type { Game } from "../api/types";
import { gameHref } from "../app/router";
import { Badge } from "../ui/notice";
import { day, gameTitle } from "../ui/words";

/** "British (Ann, Cat) against Americans (Bob)". */
export function describeSides({ sides, side_ids: ids, players }: Game): string {
  return sides
    .map((side, index) => {
      const names = players.filter((one) => one.side === ids[index]).map(({ name }) => name);
      return names.length > 0 ? `${side} (${names.join(", ")})` : side;
    })
    .join(" against ");
}

/** The day on which it was played, if that was given. With a time, a date is read as local. */
export function dayOf(game: Game): string {
  return day(game.date ? `${game.date}T12:00` : game.created);
}

function Progress({ game }: { game: Game }): JSX.Element {
  if (game.ended) {
    const winner = game.winner && game.sides[game.side_ids.indexOf(game.winner)];
    return <Badge>{`${winner ? `Won by ${winner}` : "Drawn"} in turn ${game.turn}`}</Badge>;
  }
  return game.turn > 0 ? (
    <Badge tone="good">Turn {game.turn}</Badge>
  ) : (
    <Badge tone="warn">Setting up</Badge>
  );
}

interface Props {
  game: Game;
  system?: string;
  /** More labels. */
  children?: ComponentChildren;
}

export function GameRow({ game, system, children }: Props): JSX.Element {
  return (
    <a class="game-row" href={gameHref(game.id, game.line, game.ended ? "review" : "table")}>
      <span class="game-row-title">{gameTitle(game)}</span>
      <span class="soft small">
        {[describeSides(game), system, dayOf(game)].filter(Boolean).join(" · ")}
      </span>
      <span class="game-row-labels row">
        {children}
        {game.generated && <Badge tone="info">Generated</Badge>}
        {game.test && <Badge tone="info">Test</Badge>}
        {game.archived && <Badge>Archived</Badge>}
        <Progress game={game} />
      </span>
    </a>
  );
}
