// The review: the battle at any point, the actions round it, and how the fortunes ran.
import "./review.css";

import { Copy, FileText, Flag, Mountain, Move, Scale, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";

import { newKey } from "../api/client";
import type { Position, Presentation, State } from "../api/types";
import { useTask } from "../api/use_resource";
import { edition } from "../app/edition";
import { type GameScreenProps, mayPlay, mayUmpire } from "../app/game_screen";
import { gameHref } from "../app/router";
import { typeOf, unitName } from "../battle/names";
import { Scores } from "../battle/scores";
import { ReportDialog } from "../club/report";
import { OutboxList } from "../outbox/outbox_list";
import { PhotoStrip } from "../photos/photo_strip";
import { NO_PRESENTATION, usePresentation } from "../photos/use_presentation";
import { TerrainDialog } from "../terrain/terrain_dialog";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Failed, Loading } from "../ui/states";
import { counted, humanize } from "../ui/words";
import { ActionPane } from "./action_pane";
import { Battlefield } from "./battlefield";
import { Fortunes } from "./fortunes";
import { MoveList } from "./move_list";
import { UnitCards } from "./unit_cards";
import { type Frame, FrameCache } from "./frame_cache";
import { Memo } from "./memo";
import { PlaybackControls } from "./playback_controls";
import { type Cursor, useCursor } from "./use_cursor";

interface Props {
  screen: GameScreenProps;
  cursor: Cursor;
  frame: Frame;
  shown: Presentation;
  followed?: string;
  onFollow: (unit: string) => void;
}

/** Safari throws if the address is rewritten more than 100 times in 30 seconds. */
const ADDRESS_DELAY = 500;

/** The figures that each unit lost in the frame's action, leaving out those that lost none. */
function lossesIn({ before, state }: Frame): Map<string, number> {
  const earlier = new Map(before.units.map((unit) => [unit.id, unit.casualties]));
  const losses = state.units.map((unit): [string, number] => [
    unit.id,
    unit.casualties - (earlier.get(unit.id) ?? unit.casualties),
  ]);
  return new Map(losses.filter(([, lost]) => lost > 0));
}

function When({ state }: { state: State }): JSX.Element {
  if (state.turn === 0) return <h1>Setting up</h1>;
  const phase = state.result
    ? "The battle is over"
    : state.phase !== "start" && humanize(state.phase);
  return (
    <h1>
      Turn {state.turn} {phase && <i>{phase}</i>}
    </h1>
  );
}

function Board({ screen, cursor, frame, ...shared }: Props): JSX.Element {
  const [arranging, setArranging] = useState(false);
  const [reporting, setReporting] = useState(false);
  const [drawing, setDrawing] = useState(false);
  const placing = useTask();
  const { action, state } = frame;
  const facts = (action && typeOf(screen.system, action)?.facts) ?? [];
  const named = (role: string): string =>
    String(
      action?.fields?.[
        facts.find((fact) => fact.kind === "unit" && fact.role === role)?.name ?? ""
      ] ?? "",
    );
  const movable = arranging && cursor.live;

  function place(unit: string, spot: Position): Promise<unknown> {
    const headers = { "Idempotency-Key": newKey() };
    const placed = screen.write("/actions", { do: "place", unit, ...spot }, { headers });
    placing.run(() => placed);
    return placed;
  }

  function toggleArranging(): void {
    if (!movable) cursor.seek(Infinity);
    setArranging(!movable);
  }

  return (
    <>
      <header class="board-head">
        <When state={state} />
        {mayPlay(screen.member) && edition !== "replay" && (
          <Button compact kind="quiet" icon={Move} pressed={movable} onClick={toggleArranging}>
            Arrange
          </Button>
        )}
        {mayUmpire(screen.member) && (
          <Button
            compact
            kind="quiet"
            icon={Mountain}
            label="Terrain"
            onClick={() => setDrawing(true)}
          />
        )}
        <Button compact kind="quiet" icon={FileText} onClick={() => setReporting(true)}>
          Report
        </Button>
      </header>
      <Scores state={state} />
      <Battlefield
        {...shared}
        screen={screen}
        state={state}
        losses={lossesIn(frame)}
        actor={named("actor") || named("any")}
        target={named("enemy")}
        onPlace={movable ? place : undefined}
      />
      {movable && (
        <Notice>
          Drag a unit to where it stands now. Or focus it, move it with the arrow keys, turn it with
          [ and ], and press Enter.
        </Notice>
      )}
      {placing.error && <Notice tone="bad">{placing.error.message}</Notice>}
      {drawing && (
        <TerrainDialog screen={screen} shown={shared.shown} onClose={() => setDrawing(false)} />
      )}
      {reporting && (
        <ReportDialog
          {...screen}
          screen={screen}
          shown={shared.shown}
          onClose={() => setReporting(false)}
        />
      )}
    </>
  );
}

/** The unit that is followed, and shortcuts to the actions that need attention. */
function ListHead({ screen, cursor, followed, onFollow }: Props): JSX.Element {
  const { flagged, disputed, duplicates = [] } = screen.state;
  const toNext = (ids: string[]) => () => cursor.seekNext(ids);
  return (
    <header class="list-head">
      <h2 class="grow">
        {followed ? `The story of ${unitName(screen.state, followed)}` : "The battle"}
      </h2>
      {flagged.length > 0 && (
        <Button compact kind="danger" icon={Flag} onClick={toNext(flagged)}>
          {flagged.length} flagged
        </Button>
      )}
      {duplicates.length > 0 && (
        <Button compact icon={Copy} onClick={toNext(duplicates)}>
          {counted(duplicates.length, "duplicate")}
        </Button>
      )}
      {disputed.length > 0 && (
        <Button compact icon={Scale} onClick={toNext(disputed)}>
          {disputed.length} disputed
        </Button>
      )}
      {followed && (
        <Button
          compact
          kind="quiet"
          icon={X}
          label="Show every unit"
          onClick={() => onFollow(followed)}
        />
      )}
    </header>
  );
}

export function ReviewScreen(screen: GameScreenProps): JSX.Element {
  const { game, branch, base, state, query } = screen;
  const frames = useMemo(() => new FrameCache(base, state), [base, state]);
  const inAddress = state.units.find(({ id }) => id === query.get("unit"))?.id;
  const [followed, setFollowed] = useState(inAddress);
  const cursor = useCursor(frames, query, followed);
  const { frame, error, at, live } = cursor;
  const shown = usePresentation(screen).value ?? NO_PRESENTATION;

  useLayoutEffect(() => setFollowed(inAddress), [query]);
  useEffect(() => {
    if (!frame) return undefined;
    const here = gameHref(game.id, branch, "review", {
      at: live ? undefined : frame.state.at,
      unit: followed,
    });
    const stale = location.hash;
    const timer = setTimeout(() => {
      // The reader may just have followed a link.
      if (location.hash === stale) history.replaceState(history.state, "", here);
    }, ADDRESS_DELAY);
    return () => clearTimeout(timer);
  }, [frame?.state.at, live, followed, query]);

  if (!frame) return error ? <Failed error={error} retry={cursor.retry} /> : <Loading />;
  const props: Props = {
    screen,
    cursor,
    frame,
    shown,
    followed,
    onFollow: (unit) => setFollowed(unit === followed ? undefined : unit),
  };
  return (
    <div class="review" data-at={frame.at}>
      <div class="review-board">
        <Memo inputs={[screen, frame, shown, followed, live]}>
          <Board {...props} />
        </Memo>
        <PlaybackControls frames={frames} cursor={cursor} frame={frame} />
        <PhotoStrip screen={screen} shown={shown} turn={frame.state.turn} at={frame.at} />
        {error && (
          <Notice tone="bad">
            {error.message}{" "}
            <Button compact onClick={cursor.retry}>
              Try again
            </Button>
          </Notice>
        )}
        <OutboxList outbox={screen.outbox} />
      </div>
      <div class="review-actions">
        <ListHead {...props} />
        <Memo inputs={[frames, frame, followed]}>
          <MoveList frame={frame} story={followed !== undefined} onSeek={cursor.seek} />
        </Memo>
        <Memo inputs={[screen, frame]}>
          <ActionPane screen={screen} frame={frame} />
        </Memo>
        <p class="unseen" role="status">
          {frame.action?.text}
        </p>
      </div>
      <Fortunes
        screen={screen}
        at={at}
        onSeek={cursor.seek}
        onAction={(id) => cursor.seekNext([id])}
      />
      <Memo inputs={[frame, followed]}>
        <UnitCards {...props} state={frame.state} system={screen.system} />
      </Memo>
    </div>
  );
}
