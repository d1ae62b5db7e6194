// The stretch of the timeline round the action shown.
import { Dices, Flag, Gavel, type LucideIcon, Scale, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import type { Play } from "../api/types";
import { placeOf, sideClass } from "../battle/names";
import { Button } from "../ui/button";
import { classes } from "../ui/classes";
import { Empty } from "../ui/states";
import { capital } from "../ui/words";
import type { Frame } from "./reel";

interface Props {
  frame: Frame;
  /** Each line says its turn, since a unit's story has no headings. */
  story: boolean;
  onSeek: (action: number) => void;
}

function marks(play: Play): [LucideIcon, string][] {
  const all: [boolean, LucideIcon, string][] = [
    [play.prompt !== null, Dices, "Waiting"],
    [play.warnings.length > 0, TriangleAlert, "Has a warning"],
    [play.calculations.some((sum) => sum.overruled), Gavel, "Overruled"],
    [play.dispute !== null, Scale, "Disputed"],
    [play.flagged_by !== null, Flag, "Flagged"],
  ];
  return all.filter(([applies]) => applies).map(([, icon, label]) => [icon, label]);
}

interface MoveProps {
  play: Play;
  side?: string;
  current: boolean;
  story: boolean;
}

function Move({ play, side, current, story }: MoveProps): JSX.Element {
  const verb = play.fields?.do;
  const heading = (verb === "turn" || verb === "phase") && `${verb}-heading`;
  const struck = play.standing !== "played";
  const rolled = play.throws.map((thrown) => thrown.text).filter(Boolean);
  const chief = play.results.slice(0, 1);
  const outcome = rolled.length > 0 || verb === "adjust" ? [...rolled, ...chief] : [];
  return useMemo(
    () => (
      <li class={classes("move", heading, side, struck && "struck")}>
        <button type="button" value={play.id} aria-current={current} tabIndex={current ? 0 : -1}>
          <span class="move-number">{story ? `T${play.turn}` : placeOf(play.id)}</span>
          <span class="move-text">
            <span class="move-headline">{capital(play.headline)}</span>
            {struck && <span class="move-outcome">{play.standing.replace("-", " ")}</span>}
            {outcome.length > 0 && <span class="move-outcome">{outcome.join(" · ")}</span>}
          </span>
          {marks(play).map(([Icon, label]) => (
            <Icon key={label} size={15} role="img" aria-label={label} />
          ))}
        </button>
      </li>
    ),
    [play, side, current, story],
  );
}

export function MoveList({ frame, story, onSeek }: Props): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const { nearby, state } = frame;
  const current = nearby.filter((play) => placeOf(play.id) <= frame.at).at(-1) ?? nearby[0];
  const sides = new Map(state.units.map((unit) => [unit.id, sideClass(state, unit.side)]));

  useLayoutEffect(() => {
    const list = scroller.current;
    const row = list?.querySelector<HTMLElement>("[aria-current=true]");
    if (!list || !row) return;
    if (list.contains(document.activeElement)) row.focus({ preventScroll: true });
    list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
  }, [current, nearby[0]]);

  if (!current) return <Empty title="Nothing has happened yet" />;
  const seekTo = (play = current): void => onSeek(placeOf(play.id));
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
          const id = (event.target as Element).closest("button")?.value;
          if (id) onSeek(placeOf(id));
        }}
      >
        {nearby.map((play) => (
          <Move
            key={play.id}
            play={play}
            side={sides.get(String(play.fields?.unit))}
            current={play === current}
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
