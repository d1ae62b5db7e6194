// The part of the timeline around the current action.
import { Copy, Dices, Flag, Gavel, type LucideIcon, Scale, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import type { ActionRecord } from "../api/types";
import { STANDINGS } from "../battle/entry";
import { sideClass } from "../battle/names";
import { Button } from "../ui/button";
import { classes } from "../ui/classes";
import { Empty } from "../ui/states";
import { capital } from "../ui/words";
import type { Frame } from "./frame_cache";

interface Props {
  frame: Frame;
  /** Each line says its turn, since a unit's story has no headings. */
  story: boolean;
  onSeek: (place: number) => void;
}

function marks(action: ActionRecord): [LucideIcon, string][] {
  const all: [boolean, LucideIcon, string][] = [
    [action.prompt !== null, Dices, "Waiting"],
    [action.warnings.length > 0, TriangleAlert, "Has a warning"],
    [action.calculations.some((sum) => sum.overruled), Gavel, "Overruled"],
    [action.dispute !== null, Scale, "Disputed"],
    [action.flagged_by !== null, Flag, "Flagged"],
    [action.duplicate_of !== undefined, Copy, "Likely duplicate"],
  ];
  return all.filter(([applies]) => applies).map(([, icon, label]) => [icon, label]);
}

interface MoveProps {
  action: ActionRecord;
  side?: string;
  current: boolean;
  story: boolean;
}

function Move({ action, side, current, story }: MoveProps): JSX.Element {
  const verb = action.fields?.do;
  const heading = (verb === "turn" || verb === "phase") && `${verb}-heading`;
  const struck = action.standing !== "played";
  const rolled = action.throws.map((thrown) => thrown.text).filter(Boolean);
  const chief = action.results.slice(0, 1);
  const outcome = rolled.length > 0 || verb === "adjust" ? [...rolled, ...chief] : [];
  return useMemo(
    () => (
      <li class={classes("move", heading, side, struck && "struck")}>
        <button
          type="button"
          value={action.place}
          aria-current={current}
          tabIndex={current ? 0 : -1}
        >
          <span class="move-number">{story ? `T${action.turn}` : action.place}</span>
          <span class="move-text">
            <span class="move-headline">{capital(action.headline)}</span>
            {struck && <span class="move-outcome">{STANDINGS[action.standing]}</span>}
            {outcome.length > 0 && <span class="move-outcome">{outcome.join(" · ")}</span>}
          </span>
          {marks(action).map(([Icon, label]) => (
            <Icon key={label} size={15} role="img" aria-label={label} />
          ))}
        </button>
      </li>
    ),
    [action, side, current, story],
  );
}

export function MoveList({ frame, story, onSeek }: Props): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const { nearby, state } = frame;
  const current = nearby.filter((action) => action.place <= frame.at).at(-1) ?? nearby[0];
  const sides = new Map(state.units.map((unit) => [unit.id, sideClass(state, unit.side)]));

  useLayoutEffect(() => {
    const list = scroller.current;
    const row = list?.querySelector<HTMLElement>("[aria-current=true]");
    if (!list || !row) return;
    if (list.contains(document.activeElement)) row.focus({ preventScroll: true });
    // Not scrollIntoView, which would scroll the page too.
    const { offsetTop, offsetHeight } = row.parentElement ?? row;
    list.scrollTop = offsetTop - (list.clientHeight - offsetHeight) / 2;
  }, [current, nearby[0]]);

  if (!current) return <Empty title="Nothing has happened yet" />;
  const seekTo = (action = current): void => onSeek(action.place);
  return (
    <div class="move-list" ref={scroller}>
      {frame.hasEarlier && (
        <Button kind="quiet" compact onClick={() => seekTo(nearby[0])}>
          Earlier actions
        </Button>
      )}
      <ol
        class="plain"
        aria-label="Actions"
        onClick={(event) => {
          const place = (event.target as Element).closest("button")?.value;
          if (place) onSeek(Number(place));
        }}
      >
        {nearby.map((action) => (
          <Move
            key={action.id}
            action={action}
            side={sides.get(String(action.fields?.unit))}
            current={action === current}
            story={story}
          />
        ))}
      </ol>
      {frame.hasLater && (
        <Button kind="quiet" compact onClick={() => seekTo(nearby.at(-1))}>
          Later actions
        </Button>
      )}
    </div>
  );
}
