// The frame round a game's screens: its title and tabs, and the live state that they share.
import { GitBranch, Wifi, WifiOff } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";

import { get, path, Refusal } from "../api/client";
import { LiveBranch } from "../api/live_branch";
import { loadSystem } from "../api/systems";
import type { Game, Seat, System } from "../api/types";
import { useResource } from "../api/use_resource";
import { useWatched } from "../api/watched";
import { AuditScreen } from "../audit/audit_screen";
import { Outbox } from "../outbox/outbox";
import { ReviewScreen } from "../review/review_screen";
import { SetupScreen } from "../setup/setup_screen";
import { TableScreen } from "../table/table_screen";
import { classes } from "../ui/classes";
import { Badge, Notice } from "../ui/notice";
import { Failed, Loaded, Loading } from "../ui/states";
import { gameTitle } from "../ui/words";
import { WhatIfScreen } from "../whatif/what_if_screen";
import { type GameScreenProps, mayUmpire } from "./game_screen";
import { Masthead } from "./masthead";
import { gameHref, type GameScreen, type Route } from "./router";

interface Screen {
  name: GameScreen;
  label: string;
  View: (props: GameScreenProps) => JSX.Element;
}

const SCREENS: [Screen, ...Screen[]] = [
  { name: "table", label: "Table", View: TableScreen },
  { name: "review", label: "Review", View: ReviewScreen },
  { name: "what-if", label: "What-if", View: WhatIfScreen },
  { name: "audit", label: "Audit", View: AuditScreen },
  { name: "setup", label: "Set up", View: SetupScreen },
];

const REREAD_GAME_EVERY = 20_000;

interface Props {
  route: Route;
  seat: Seat;
}

async function loadGame(id: string, signal: AbortSignal): Promise<{ game: Game; system: System }> {
  const game = await get<Game>(path`/games/${id}`, { signal });
  return { game, system: await loadSystem(game.system) };
}

export function GameFrame({ route, seat }: Props): JSX.Element {
  const [, id = "", branch, screen] = route.segments;
  // Read again now and then, since another line may have been adopted and no stream says so.
  const opened = useResource((signal) => loadGame(id, signal), [id, branch, screen]);
  useEffect(() => {
    const timer = setInterval(opened.reload, REREAD_GAME_EVERY);
    return () => clearInterval(timer);
  }, []);

  if (opened.value) {
    const shown = branch ?? opened.value.game.line;
    return <BranchFrame key={shown} {...opened.value} branch={shown} route={route} seat={seat} />;
  }
  return (
    <>
      <Masthead />
      <main>
        <Loaded resource={opened}>{() => <Loading />}</Loaded>
      </main>
    </>
  );
}

function BranchFrame(props: Props & { game: Game; system: System; branch: string }): JSX.Element {
  const { route, game, branch, seat } = props;
  const base = path`/games/${game.id}/branches/${branch}`;
  const live = useMemo(() => new LiveBranch(base), [base]);
  useEffect(() => live.start(), [live]);
  const state = useWatched(live.state);
  const error = useWatched(live.error);
  const connected = useWatched(live.connected);

  const outbox = useMemo(() => new Outbox(base, live.accept), [live]);
  useEffect(() => outbox.start(), [outbox]);
  useEffect(outbox.flush, [connected]);
  const unsent = useWatched(outbox.entries).length;

  const screens = SCREENS.filter(({ name }) => name !== "setup" || mayUmpire(seat));
  const current = screens.find(({ name }) => name === route.segments[3]) ?? SCREENS[0];
  const tabs = screens.map(({ name, label }) => ({
    label,
    href: gameHref(game.id, branch, name),
    current: name === current.name,
  }));
  return (
    <>
      <Masthead title={gameTitle(game)} tabs={tabs}>
        <p class={classes("link-state", !connected && "lost")} role="status">
          {connected ? <Wifi size={16} aria-hidden /> : <WifiOff size={16} aria-hidden />}
          {connected ? "Live" : "Offline"}
          {unsent > 0 && ` · ${unsent} to send`}
        </p>
      </Masthead>
      <main>
        {state && error instanceof Refusal && <Notice tone="bad">{error.message}</Notice>}
        <GameLabels game={game} branch={branch} screen={current.name} />
        {state && (
          <current.View
            {...props}
            base={base}
            state={state}
            onState={live.accept}
            connected={connected}
            outbox={outbox}
            query={route.query}
            news={state.head}
          />
        )}
        {!state && (error ? <Failed error={error} retry={live.refresh} /> : <Loading />)}
      </main>
    </>
  );
}

function GameLabels(props: { game: Game; branch: string; screen: GameScreen }): JSX.Element | null {
  const { game, branch, screen } = props;
  const aside = branch !== game.line;
  if (!aside && !game.generated) return null;
  return (
    <p class="game-labels row small">
      {game.generated && <Badge tone="info">Generated battle: nobody played it</Badge>}
      {aside && (
        <>
          <Badge tone="warn" icon={GitBranch}>
            Side line: {branch}
          </Badge>
          <a href={gameHref(game.id, game.line, screen)}>Go to the line in play</a>
        </>
      )}
    </p>
  );
}
