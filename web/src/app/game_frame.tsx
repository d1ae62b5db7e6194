// The frame round a game's screens: its title and tabs, and the live state that they share.
import { Flag, GitBranch, Wifi, WifiOff } from "lucide-preact";
import type { JSX, RenderableProps } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { branchPath, get, getAll, type Options, path, Refusal, write } from "../api/client";
import { LiveBranch } from "../api/live_branch";
import type { Branch, ChangeWithState, Game, Membership, System } from "../api/types";
import { useResource } from "../api/use_resource";
import { useWatched } from "../api/watched";
import { AuditScreen } from "../audit/audit_screen";
import { UnsavedReceipt } from "../audit/unsaved_receipt";
import { branchTitle } from "../battle/branches";
import { MoveDialog, offerMove } from "../moving/move_dialog";
import { orKept } from "../offline/kept";
import { useLocalCopy } from "../offline/use_local_copy";
import { Outbox } from "../outbox/outbox";
import { PaperScreen } from "../paper/paper_screen";
import { ReviewScreen } from "../review/review_screen";
import { PlaceInCampaign } from "../season/campaign_notices";
import { SetupScreen } from "../setup/setup_screen";
import { TableScreen } from "../table/table_screen";
import { Button } from "../ui/button";
import { classes } from "../ui/classes";
import { Badge, Notice } from "../ui/notice";
import { Failed, Loaded, Loading } from "../ui/states";
import { gameTitle } from "../ui/words";
import { WhatIfScreen } from "../whatif/what_if_screen";
import { edition, hasServer } from "./edition";
import { type GameScreenProps, mayUmpire } from "./game_screen";
import { Masthead } from "./masthead";
import { gameHref, type GameScreen, type Route } from "./router";
import { useShownBranch } from "./use_shown_branch";

interface Screen {
  name: GameScreen;
  label: string;
  View: (props: GameScreenProps) => JSX.Element;
  /** It has no tab. */
  linkedOnly?: boolean;
}

const SCREENS: [Screen, ...Screen[]] = [
  { name: "table", label: "Table", View: TableScreen },
  { name: "review", label: "Review", View: ReviewScreen },
  { name: "what-if", label: "What-if", View: WhatIfScreen },
  { name: "audit", label: "Audit", View: AuditScreen },
  { name: "setup", label: "Set up", View: SetupScreen },
  { name: "paper", label: "Paper", View: PaperScreen, linkedOnly: true },
];

const RETRY_DELAY = 2000;

interface Props {
  route: Route;
  member: Membership;
  /** Stands above every screen. */
  banner?: JSX.Element;
}

interface LoadedGame {
  game: Game;
  system: System;
  branches: Branch[];
}

interface OpenProps extends Props, LoadedGame {
  reloadGame: () => void;
}

interface BranchProps extends OpenProps {
  branch: string;
  following: boolean;
}

async function loadGame(id: string, signal: AbortSignal): Promise<LoadedGame> {
  const [game, branches, system] = await Promise.all([
    get<Game>(path`/games/${id}`, { signal }),
    getAll<Branch>(path`/games/${id}/branches`, { signal }),
    get<System>(path`/games/${id}/system`, { signal }),
  ]);
  return { game, branches, system };
}

export function GameFrame(props: Props): JSX.Element {
  const id = props.route.segments[1] ?? "";
  const shown = useRef(false);
  const opened = useResource(
    (signal) => orKept(`game ${id}`, () => loadGame(id, signal), !shown.current),
    [id],
  );
  shown.current = !!opened.value;
  // The stream announces an adoption only once, so a failure to read it must not be the last try.
  useEffect(() => {
    if (!opened.value || !opened.error || opened.error instanceof Refusal) return undefined;
    const timer = setTimeout(opened.reload, RETRY_DELAY);
    return () => clearTimeout(timer);
  }, [opened.error]);

  if (opened.value) return <OpenGame {...props} {...opened.value} reloadGame={opened.reload} />;
  return (
    <>
      <Masthead />
      <main>
        <Loaded resource={opened}>{() => <Loading />}</Loaded>
      </main>
    </>
  );
}

function OpenGame(props: OpenProps): JSX.Element {
  const { game, branches } = props;
  const shown = useShownBranch(props.route, game);
  const [knownLine, setKnownLine] = useState(game.line);
  const line = branches.find(({ name }) => name === game.line);
  return (
    <BranchFrame key={shown.branch} {...props} {...shown}>
      {line && shown.branch === line.name && knownLine !== line.name && (
        <p class="game-labels row small" role="status">
          <Badge tone="warn" icon={Flag}>
            Play has moved to “{branchTitle(line)}”
          </Badge>
          <Button compact kind="quiet" onClick={() => setKnownLine(line.name)}>
            Dismiss
          </Button>
        </p>
      )}
    </BranchFrame>
  );
}

function isOffered(screen: GameScreen, { member, game, branch }: BranchProps): boolean {
  if (screen === "setup") return mayUmpire(member);
  if (screen === "audit") return hasServer;
  // A replay's record is fixed, but its what-ifs can be played on.
  return screen !== "table" || edition !== "replay" || branch !== game.line;
}

function BranchFrame({ children, ...props }: RenderableProps<BranchProps>): JSX.Element {
  const { route, game, branch, following, member, reloadGame } = props;
  const base = branchPath(game.id, branch);
  const live = useMemo(() => new LiveBranch(base, reloadGame), [base]);
  useEffect(() => live.start(), [live]);
  const serverState = useWatched(live.state);
  const error = useWatched(live.error);
  const connected = useWatched(live.connected);

  const outbox = useMemo(
    () => new Outbox(game.id, branch, following, live.accept),
    [live, following],
  );
  useEffect(() => outbox.start(), [outbox]);
  useEffect(outbox.flush, [connected]);
  const unsent = useWatched(outbox.entries).length;
  const stalled = useWatched(outbox.stalled);

  async function writeHere(to: string, body: unknown, options?: Options): Promise<ChangeWithState> {
    const query = { ...options?.query, follow: following };
    const change = await write(base + to, body, { ...options, query });
    if (!change.preview && change.branch === branch) live.accept(change.state);
    return change;
  }

  const screens = SCREENS.filter(({ name }) => isOffered(name, props));
  const current =
    screens.find(({ name }) => name === route.segments[3]) ?? screens[0] ?? SCREENS[0];
  const view = useLocalCopy(props, live, outbox, current.name === "table");
  const state = view?.state ?? serverState;
  const link = !connected || (!serverState && error) ? "Offline" : stalled ? "Retrying" : "Live";
  const linkText = unsent > 0 ? `${link} · ${unsent} to send` : link;
  // A server that refuses an entry is still at this address.
  const mayHaveMoved = link === "Offline" || (!!stalled && !(stalled instanceof Refusal));
  const tabs = screens
    .filter(({ linkedOnly }) => !linkedOnly)
    .map(({ name, label }) => ({
      label,
      href: gameHref(game.id, branch, name),
      current: name === current.name,
    }));
  return (
    <>
      <Masthead title={gameTitle(game)} tabs={tabs}>
        {hasServer && (
          <p class={classes("link-state", link !== "Live" && "lost")} role="status">
            {link === "Live" ? <Wifi size={16} aria-hidden /> : <WifiOff size={16} aria-hidden />}
            {mayHaveMoved ? (
              <button type="button" onClick={offerMove}>
                {linkText}
              </button>
            ) : (
              linkText
            )}
          </p>
        )}
      </Masthead>
      <MoveDialog />
      <main>
        {state && error instanceof Refusal && <Notice tone="bad">{error.message}</Notice>}
        {props.banner}
        {children}
        <GameLabels {...props} screen={current.name} />
        {hasServer && <PlaceInCampaign game={game.id} member={member} />}
        {hasServer && state?.result && current.name !== "audit" && <UnsavedReceipt base={base} />}
        {state && (
          <current.View
            {...props}
            base={base}
            state={state}
            write={writeHere}
            connected={connected}
            outbox={outbox}
            query={route.query}
            local={!!view}
            applied={view?.applied ?? new Map()}
            head={view?.revision ?? state.head}
          />
        )}
        {!state && (error ? <Failed error={error} retry={live.refresh} /> : <Loading />)}
      </main>
    </>
  );
}

function GameLabels(props: BranchProps & { screen: GameScreen }): JSX.Element | null {
  const { game, branch, branches, screen } = props;
  const shown = branches.find(({ name }) => name === branch);
  const aside = branch !== game.line;
  if (!aside && !game.generated) return null;
  return (
    <p class="game-labels row small">
      {game.generated && <Badge tone="info">Generated battle: nobody played it</Badge>}
      {aside && (
        <>
          <Badge tone="warn" icon={GitBranch}>
            Not the line in play{shown && `: ${branchTitle(shown)}`}
          </Badge>
          <a href={gameHref(game.id, game.line, screen)}>Go to the line in play</a>
        </>
      )}
    </p>
  );
}
