// Which branch a game's screens show: the line in play, unless the reader has chosen another.
//
// The address always names the branch shown, so that a copied link keeps its meaning. Whether the
// reader is following play is kept in the browser's history entry, which survives a reload.
import { useLayoutEffect, useRef } from "preact/hooks";

import { FIRST_BRANCH, path } from "../api/client";
import type { Game } from "../api/types";
import { useWatched } from "../api/watched";
import { openDialogs } from "../ui/dialog";
import { navigate, type Route } from "./router";

interface HistoryState {
  following?: boolean;
}

function isFollowing(route: Route, game: Game): boolean {
  const named = route.segments[2];
  if (named === undefined || named === game.line) return true;
  // A bookmark of the game, unlike a link to one moment in it, means wherever play is now.
  const bookmark = !!route.initial && named === FIRST_BRANCH && route.query.toString() === "";
  return (history.state as HistoryState | null)?.following ?? bookmark;
}

export function useShownBranch(route: Route, game: Game): { branch: string; following: boolean } {
  const [, , named, screen = "table"] = route.segments;
  const following = isFollowing(route, game);
  const branch = useRef(game.line);
  // Changing branch closes every dialog, so it waits until the reader has finished with them.
  const busy = useWatched(openDialogs) > 0;
  if (!following || named === game.line) branch.current = named ?? game.line;
  else if (!busy) branch.current = game.line;

  useLayoutEffect(() => {
    history.replaceState({ following } satisfies HistoryState, "");
    if (named !== undefined && named !== branch.current) {
      navigate(path`#/games/${game.id}/${branch.current}/${screen}`, { replace: true });
    }
  }, [route, following, branch.current]);

  return { branch: branch.current, following };
}
