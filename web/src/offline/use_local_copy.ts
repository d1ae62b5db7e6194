// Gives the table a local copy of the line in play, from the first time that it is shown.
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { backend } from "../api/client";
import type { LiveBranch } from "../api/live_branch";
import type { Game, Membership } from "../api/types";
import { useWatched } from "../api/watched";
import { hasServer } from "../app/edition";
import { mayPlay } from "../app/game_screen";
import type { Outbox } from "../outbox/outbox";
import { LocalCopy, type LocalView } from "./local_copy";

interface Frame {
  game: Game;
  branch: string;
  member: Membership;
}

/** While this gives a view, the copy also answers the page's reads of the branch. */
export function useLocalCopy(
  { game, branch, member }: Frame,
  live: LiveBranch,
  outbox: Outbox,
  atTable: boolean,
): LocalView | undefined {
  const copy = useMemo(
    () => new LocalCopy(game, branch, member, outbox, live.state),
    [outbox, member.name, member.role, member.side],
  );
  const visited = useRef(false);
  visited.current ||= atTable;
  const wanted = visited.current && hasServer && mayPlay(member) && branch === game.line;
  useEffect(() => (wanted ? copy.start() : undefined), [copy, wanted]);

  useLayoutEffect(() => {
    backend.detour = atTable ? copy.answer : undefined;
    return () => (backend.detour = undefined);
  }, [copy, atTable]);

  const view = useWatched(copy.view);
  return atTable ? view : undefined;
}
