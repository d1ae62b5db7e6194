// The review: the battle at any point, the actions round it, and how the fortunes ran.
import "./review.css";

import { FileText, Flag, Move, Scale, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";

import { newKey, post } from "../api/client";
import type { State } from "../api/types";
import { useTask } from "../api/use_resource";
import { type GameScreenProps, mayPlay } from "../app/game_screen";
import { gameHref } from "../app/router";
import { idOf, placeOf, typeOf, unitName } from "../battle/names";
import { ReportDialog } from "../club/report";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Failed, Loading } from "../ui/states";
import { spell } from "../ui/words";
import { ActionPane } from "./action_pane";
import { Battlefield } from "./battlefield";
import type { Spot } from "./deployment";
import { Fortunes } from "./fortunes";
import { MoveList } from "./move_list";
import { Muster } from "./muster";
import { type Frame, Reel } from "./reel";
import { Still } from "./still";
import { Transport } from "./transport";
import { type Playhead, usePlayhead } from "./use_playhead";

interface Props {
  screen: GameScreenProps;
  playhead: Playhead;
  frame: Frame;
  followed?: string;
  onFollow: (unit: string) => void;
}

/** Browsers refuse to rewrite the address as fast as a slider moves. */
const ADDRESS_DELAY = 150;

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
  const phase = state.result ? "The battle is over" : state.phase !== "start" && spell(state.phase);
  return (
    <h1>
      Turn {state.turn} {phase && <i>{phase}</i>}
    </h1>
  );
}

function Board({ screen, playhead, frame, ...shared }: Props): JSX.Element {
  const [arranging, setArranging] = useState(false);
  const [reporting, setReporting] = useState(false);
  const placing = useTask();
  const { play, state } = frame;
  const facts = (play && typeOf(screen.system, play)?.facts) ?? [];
  const named = (role: string): string =>
    String(
      play?.fields?.[
        facts.find((fact) => fact.kind === "unit" && fact.role === role)?.name ?? ""
      ] ?? "",
    );
  const movable = arranging && playhead.live;

  function place(unit: string, spot: Spot): Promise<unknown> {
    const headers = { "Idempotency-Key": newKey() };
    const placed = post(`${screen.base}/actions`, { do: "place", unit, ...spot }, { headers });
    placing.run(() => placed);
    return placed;
  }

  function toggleArranging(): void {
    if (!movable) playhead.seek(Infinity);
    setArranging(!movable);
  }

  return (
    <>
      <header class="board-head">
        <When state={state} />
        {mayPlay(screen.seat) && (
          <Button compact kind="quiet" icon={Move} pressed={movable} onClick={toggleArranging}>
            Arrange
          </Button>
        )}
        <Button compact kind="quiet" icon={FileText} onClick={() => setReporting(true)}>
          Report
        </Button>
      </header>
      <Battlefield
        {...shared}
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
      {reporting && <ReportDialog {...screen} onClose={() => setReporting(false)} />}
    </>
  );
}

/** The unit that is followed, and shortcuts to the actions that need attention. */
function ListHead({ screen, playhead, followed, onFollow }: Props): JSX.Element {
  const { flagged, disputed } = screen.state;
  const toNext = (ids: string[]) => () => {
    const places = ids.map(placeOf);
    playhead.seek(places.find((place) => place > playhead.at) ?? places[0] ?? 0);
  };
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
  const reel = useMemo(() => new Reel(base, state), [base, state]);
  const inAddress = state.units.find(({ id }) => id === query.get("unit"))?.id;
  const [followed, setFollowed] = useState(inAddress);
  const playhead = usePlayhead(reel, query, followed);
  const { frame, error, at, live } = playhead;

  useLayoutEffect(() => setFollowed(inAddress), [query]);
  useEffect(() => {
    if (!frame) return undefined;
    const here = gameHref(game.id, branch, "review", {
      at: live ? undefined : idOf(at),
      unit: followed,
    });
    const stale = location.hash;
    const timer = setTimeout(() => {
      // The reader may just have followed a link.
      if (location.hash === stale) history.replaceState(null, "", here);
    }, ADDRESS_DELAY);
    return () => clearTimeout(timer);
  }, [at, live, followed, !frame, query]);

  if (!frame) return error ? <Failed error={error} retry={playhead.retry} /> : <Loading />;
  const props: Props = {
    screen,
    playhead,
    frame,
    followed,
    onFollow: (unit) => setFollowed(unit === followed ? undefined : unit),
  };
  return (
    <div class="review" data-at={frame.at}>
      <div class="review-board">
        <Still until={[screen, frame, followed, live]}>
          <Board {...props} />
        </Still>
        <Transport reel={reel} playhead={playhead} frame={frame} />
        {error && <Notice tone="bad">{error.message}</Notice>}
      </div>
      <div class="review-actions">
        <ListHead {...props} />
        <Still until={[reel, frame, followed]}>
          <MoveList frame={frame} story={followed !== undefined} onSeek={playhead.seek} />
        </Still>
        <Still until={[screen, frame]}>
          <ActionPane screen={screen} frame={frame} />
        </Still>
        <p class="unseen" role="status">
          {frame.play?.text}
        </p>
      </div>
      <Fortunes screen={screen} at={at} onSeek={playhead.seek} />
      <Still until={[frame, followed]}>
        <Muster {...props} state={frame.state} />
      </Still>
    </div>
  );
}
