// The table from above, as a schematic: a block for each unit, and an arrow for the action shown.
import type { HTMLAttributes, JSX, RenderableProps } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import type { Position, Presentation, State, Unit } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { isGone, sideClass } from "../battle/names";
import { Scenery } from "../terrain/scenery";
import { classes } from "../ui/classes";
import { deploy, type Deployment } from "./deployment";

interface Props {
  screen: GameScreenProps;
  shown: Presentation;
  state: State;
  actor?: string;
  target?: string;
  /** Figures that each unit lost in the action shown. */
  losses: Map<string, number>;
  followed?: string;
  onFollow: (unit: string) => void;
  /** Given while units may be moved. */
  onPlace?: (unit: string, spot: Position) => Promise<unknown>;
}

interface Dragged {
  unit: string;
  spot: Position;
}

const KEY_STEPS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const LONG_STEP = 6;
const WHEEL = 45;
const FULL_CIRCLE = 360;
const ARROW_CLEARANCE = 1.6;
/** As shares of the table's width. */
const HALF_A_BLOCK = 0.045;
const SAME_LINE = 0.05;
const FULL_LABEL = 0.15;
/** In inches. */
const ROOM_FOR_A_LABEL = 4;

/** A label goes behind its unit, unless the table's edge is there. */
function hasLabelAbove(field: Deployment, { y, facing }: Position): boolean {
  if (y < ROOM_FOR_A_LABEL) return false;
  return y > field.depth - ROOM_FOR_A_LABEL || (facing > 90 && facing < 270);
}

/** What the units round a spot leave for its label: a share of the table's width, and a line or two. */
function roomAt(field: Deployment, spot: Position): { width: number; shallow: boolean } {
  const room = { width: 1, shallow: false };
  for (const other of field.spots.values()) {
    if (other === spot) continue;
    const across = Math.abs(other.x - spot.x) / field.width;
    const along = Math.abs(other.y - spot.y) / field.width;
    if (along < SAME_LINE) room.width = Math.min(room.width, across);
    else if (along < FULL_LABEL && across < FULL_LABEL) room.shallow = true;
  }
  return room;
}

function within(field: Deployment, spot: Position): Position {
  return {
    x: Math.min(field.width, Math.max(0, Math.round(spot.x))),
    y: Math.min(field.depth, Math.max(0, Math.round(spot.y))),
    facing: (spot.facing + FULL_CIRCLE) % FULL_CIRCLE,
  };
}

function nudged(spot: Position, event: KeyboardEvent): Position | undefined {
  if (event.key === "[") return { ...spot, facing: spot.facing - WHEEL };
  if (event.key === "]") return { ...spot, facing: spot.facing + WHEEL };
  const step = KEY_STEPS[event.key];
  const inches = event.shiftKey ? LONG_STEP : 1;
  return step && { ...spot, x: spot.x + step[0] * inches, y: spot.y + step[1] * inches };
}

function Arrow({ from, to }: { from: Position; to: Position }): JSX.Element | null {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length <= 2 * ARROW_CLEARANCE) return null;
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const tip = length - ARROW_CLEARANCE;
  return (
    <g class="field-arrow" transform={`translate(${from.x} ${from.y}) rotate(${angle})`}>
      <path d={`M${ARROW_CLEARANCE} 0H${tip - 1}`} />
      <polygon points={`${tip},0 ${tip - 1.8},-0.9 ${tip - 1.8},0.9`} />
    </g>
  );
}

function Ground(
  props: RenderableProps<{ field: Deployment; from?: Position; to?: Position }>,
): JSX.Element {
  const { field, from, to, children } = props;
  return (
    <svg viewBox={`0 0 ${field.width} ${field.depth}`} aria-hidden>
      {children}
      <pattern id="square-foot" width="12" height="12" patternUnits="userSpaceOnUse">
        <path class="field-grid" d="M0 0H12V12H0Z" />
      </pattern>
      <rect width={field.width} height={field.depth} fill="url(#square-foot)" />
      {from && to && <Arrow from={from} to={to} />}
    </svg>
  );
}

function Block({ unit, spot, lost }: { unit: Unit; spot: Position; lost?: number }): JSX.Element {
  const left = unit.figures / Math.max(1, unit.figures + unit.casualties);
  return (
    <>
      <span class="piece-block" style={{ rotate: `${spot.facing}deg`, "--left": left }} />
      <span class="piece-label">
        <span class="piece-name">{unit.name}</span>
        <span class="piece-id">
          {unit.name && unit.name.length <= unit.id.length ? unit.name : unit.id}
        </span>
        <span class="piece-strength">
          <b>{unit.figures}</b>
          <span class="unseen"> figures,</span>{" "}
          <i class={classes(unit.status === "good" && "unseen")}>{unit.status}</i>
        </span>
      </span>
      {lost !== undefined && <span class="piece-loss">−{lost}</span>}
    </>
  );
}

export function Battlefield(props: Props): JSX.Element {
  const { screen, shown, state, actor, target, losses, followed, onFollow, onPlace } = props;
  const field = useMemo(() => deploy(state, shown), [state, shown]);
  const table = useRef<HTMLDivElement>(null);
  const [dragged, setDragged] = useState<Dragged>();
  const placing = useRef<Dragged>();

  function drop(): void {
    if (!dragged || !onPlace || placing.current === dragged) return;
    placing.current = dragged;
    onPlace(dragged.unit, dragged.spot).catch(() => setDragged(undefined));
  }

  // A unit that has been dropped stays there until the state that places it arrives.
  useLayoutEffect(() => setDragged((now) => (now === placing.current ? undefined : now)), [state]);

  function movable(unit: string, spot: Position): HTMLAttributes<HTMLButtonElement> {
    return {
      onPointerDown: (event) => event.currentTarget.setPointerCapture(event.pointerId),
      onPointerMove: (event) => {
        const box = table.current?.getBoundingClientRect();
        if (!box || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
        const x = ((event.clientX - box.left) / box.width) * field.width;
        const y = ((event.clientY - box.top) / box.height) * field.depth;
        setDragged({ unit, spot: within(field, { ...spot, x, y }) });
      },
      onPointerCancel: () => setDragged(undefined),
      onKeyDown: (event) => {
        if (event.key === "Escape") setDragged(undefined);
        const next = nudged(spot, event);
        if (!next) return;
        event.preventDefault();
        setDragged({ unit, spot: within(field, next) });
      },
      onPointerUp: drop,
      onClick: drop,
      onBlur: drop,
    };
  }

  function piece(unit: Unit): JSX.Element | undefined {
    const spot = dragged?.unit === unit.id ? dragged.spot : field.spots.get(unit.id);
    const involved = unit.id === actor || unit.id === target || losses.has(unit.id);
    if (!spot || (isGone(unit) && !involved)) return undefined;
    const room = roomAt(field, field.spots.get(unit.id) ?? spot);
    return (
      <button
        key={unit.id}
        type="button"
        class={classes(
          "piece",
          sideClass(state, unit.side),
          involved && "involved",
          unit.status !== "good" && "disordered",
          hasLabelAbove(field, spot) && "label-above",
          room.shallow && "label-shallow",
          dragged?.unit === unit.id && "dragged",
        )}
        style={{
          "--x": Math.min(1 - HALF_A_BLOCK, Math.max(HALF_A_BLOCK, spot.x / field.width)),
          "--y": spot.y / field.depth,
          "--room": room.width,
        }}
        aria-pressed={onPlace ? undefined : unit.id === followed}
        {...(onPlace ? movable(unit.id, spot) : { onClick: () => onFollow(unit.id) })}
      >
        <Block unit={unit} spot={spot} lost={losses.get(unit.id)} />
        {onPlace && <span class="unseen">{`at ${spot.x}, ${spot.y}, facing ${spot.facing}`}</span>}
      </button>
    );
  }

  return (
    <div
      class={classes("battlefield", onPlace && "arranging")}
      role="group"
      aria-label="Battlefield"
    >
      <div class="field-table" ref={table} style={{ "--shape": field.width / field.depth }}>
        <Ground
          field={field}
          from={field.spots.get(actor ?? "")}
          to={field.spots.get(target ?? "")}
        >
          <Scenery screen={screen} shown={shown} width={field.width} depth={field.depth} />
        </Ground>
        {state.units.map(piece)}
      </div>
    </div>
  );
}
