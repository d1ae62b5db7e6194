// A replay: one fixed record to review, on which what-ifs can be tried but are not kept.
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";

import type { Membership } from "../api/types";
import { GameFrame } from "../app/game_frame";
import { gameHref, navigate, useRoute } from "../app/router";
import { engine, type Fetch } from "../engine/engine";
import { pageLoaded, type Replay } from "./page";

/** A player may try what-ifs, and cannot adopt one. */
const ROLE = "player" as const;

/** Apart from the game's own id, under which this browser may be keeping entries. */
function idOf({ logs }: Replay): string {
  return `replay-${logs[0]?.game.id ?? ""}`;
}

export function startReplay(replay: Replay): Fetch {
  const logs = replay.logs.map((log) => ({
    ...log,
    game: { ...log.game, id: idOf(replay) },
    // As a player, an umpire would lose sight of the secrets that the file holds.
    reader: log.whole ? { ...log.reader, role: "umpire" as const } : { ...log.reader, role: ROLE },
  }));
  let loaded: Promise<void> | undefined;
  // An engine that has failed starts again empty.
  engine.ready.watch(() => {
    if (!engine.ready.value) loaded = undefined;
  });
  return async (route, init) => {
    await (loaded ??= pageLoaded.then(() => engine.load(logs)));
    return engine.fetch(route, init);
  };
}

export function ReplayApp({ replay }: { replay: Replay }): JSX.Element | null {
  const route = useRoute();
  const game = idOf(replay);
  const [section, named, branch] = route.segments;
  // A what-if that was tried here is gone after a reload.
  const gone = route.initial && !replay.logs.some((log) => log.branch.name === branch);
  const lost = section !== "games" || named !== game || !!gone;
  useLayoutEffect(() => {
    if (lost) navigate(gameHref(game, replay.branch, "review"), { replace: true });
  }, [route]);

  const name = replay.logs[0]?.reader.name ?? "";
  const member: Membership = { name, role: ROLE, game, side: null, id: null };
  return lost ? null : <GameFrame route={route} member={member} />;
}
