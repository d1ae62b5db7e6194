// A unit at a glance: its strength, its state and its markers.
import { EyeOff, Flag, Hourglass } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

import type { State, System, Unit } from "../api/types";
import { classes } from "../ui/classes";
import { Badge } from "../ui/notice";
import { humanize } from "../ui/words";
import { counterInWords, isGone, sideClass, verbLabel } from "./names";

interface Props {
  unit: Unit;
  state: State;
  system: System;
  /** With this the card is a button. */
  onClick?: () => void;
  selected?: boolean;
  /** More badges. */
  children?: ComponentChildren;
}

function Markers({ unit, state, system }: Props): JSX.Element {
  const owed = new Set(state.owed.filter((c) => c.unit === unit.id).map((check) => check.do));
  const leaders = state.leaders.filter(({ attached, killed }) => attached === unit.id && !killed);
  return (
    <>
      {unit.status !== "good" && (
        <Badge tone={isGone(unit) ? "plain" : "bad"}>{humanize(unit.status)}</Badge>
      )}
      {[...owed].map((verb) => (
        <Badge key={verb} tone="warn" icon={Hourglass}>
          {verbLabel(system, verb)} due
        </Badge>
      ))}
      {Object.entries(unit.counters).map(([name, count]) => (
        <Badge key={name} tone="info">
          {counterInWords(system, name, count)}
        </Badge>
      ))}
      {leaders.map(({ id, name }) => (
        <Badge key={id} icon={Flag}>
          {name || id}
        </Badge>
      ))}
      {unit.secret && <Badge icon={EyeOff}>Hidden</Badge>}
    </>
  );
}

export function UnitCard(props: Props): JSX.Element {
  const { unit, state, onClick, selected, children } = props;
  const full = unit.figures + unit.casualties;
  const look = classes("unit", sideClass(state, unit.side), isGone(unit) && "gone");
  const face = (
    <>
      <span class="unit-name">{unit.name || unit.id}</span>
      <span class="unit-line">
        <span class="unit-type">{humanize(unit.type)}</span>
        <span class="unit-figures">
          <strong>{unit.figures}</strong>
          {unit.casualties > 0 && `/${full}`}
          <span class="unseen"> figures</span>
        </span>
      </span>
      <span class="unit-strength">
        <span style={{ width: `${full > 0 ? (100 * unit.figures) / full : 0}%` }} />
      </span>
      <span class="unit-markers">
        <Markers {...props} />
        {children}
      </span>
    </>
  );
  return onClick ? (
    <button type="button" class={look} aria-pressed={selected} onClick={onClick}>
      {face}
    </button>
  ) : (
    <div class={look}>{face}</div>
  );
}
