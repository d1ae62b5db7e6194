// The frame round a game's screens: its title and tabs, and the one live stream that they share.
import { Wifi, WifiOff } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { get, path } from "../api/client";
import { follow } from "../api/stream";
import { useResource } from "../api/use_resource";
import { AuditScreen } from "../audit/audit_screen";
import { ReviewScreen } from "../review/review_screen";
import { Loaded } from "../ui/states";
import { WhatIfScreen } from "../whatif/what_if_screen";
import type { GameScreenProps } from "./game_screen";
import { Masthead } from "./masthead";
import { gameHref, type GameScreen, type Route } from "./router";

interface Screen {
  name: GameScreen;
  label: string;
  View: (props: GameScreenProps) => JSX.Element;
}

const SCREENS: Screen[] = [
  { name: "review", label: "Review", View: ReviewScreen },
  { name: "what-if", label: "What-if", View: WhatIfScreen },
  { name: "audit", label: "Audit", View: AuditScreen },
];

export function GameFrame({ route }: { route: Route }): JSX.Element {
  const [, id = "", branch = "main", name = "review"] = route.segments;
  const base = path`/games/${id}/branches/${branch}`;
  const [news, setNews] = useState(0);
  const [connected, setConnected] = useState(true);
  const game = useResource(
    (signal) => get<GameScreenProps["game"]>(path`/games/${id}`, { signal }),
    [id],
  );
  const View = SCREENS.find((screen) => screen.name === name)?.View ?? ReviewScreen;

  useEffect(
    () => follow(`${base}/stream`, { onNews: () => setNews((n) => n + 1), onLink: setConnected }),
    [base],
  );

  const tabs = SCREENS.map((screen) => ({
    label: screen.label,
    href: gameHref(id, branch, screen.name),
    current: screen.name === name,
  }));
  return (
    <>
      <Masthead title={game.value?.title ?? ""} tabs={tabs}>
        {connected ? <Wifi size={16} aria-hidden /> : <WifiOff size={16} aria-hidden />}
      </Masthead>
      <main>
        <Loaded resource={game}>
          {(value) => (
            <View
              key={branch}
              game={value}
              branch={branch}
              base={base}
              query={route.query}
              news={news}
            />
          )}
        </Loaded>
      </main>
    </>
  );
}
