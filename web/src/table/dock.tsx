// What stays under the thumb: the chosen unit's verbs, or else what is owed next and the last entry.
import { Check, Dices, Ellipsis, Hourglass, Undo2, X } from "lucide-preact";
import type { JSX } from "preact";

import type { Change, Play, Unit } from "../api/types";
import { useWatched } from "../api/watched";
import { type GameScreenProps, mayUmpire } from "../app/game_screen";
import { unitName, verbLabel } from "../battle/names";
import type { OutboxEntry } from "../outbox/entry";
import { EntryState, isDeclaration } from "../outbox/outbox_list";
import { Button } from "../ui/button";
import { classes } from "../ui/classes";
import { Badge } from "../ui/notice";
import { capital } from "../ui/words";
import type { Opening } from "./openings";
import { Revisions } from "./revisions";
import { needsTarget, phaseVerbs, type Stated, unitVerbs } from "./verbs";

interface Props {
  screen: GameScreenProps;
  recent: Play[];
  open: (opening: Opening) => void;
}

const VERBS_AT_HAND = 3;

function order(verb: string, stated: Stated = {}): Opening {
  return { kind: "action", order: { verb, stated } };
}

export function UnitDock(props: Props & { unit: Unit; onCancel: () => void }): JSX.Element {
  const { screen, unit, open, onCancel } = props;
  const owed = screen.state.owed.filter((check) => check.unit === unit.id).map((check) => check.do);
  const verbs = unitVerbs(screen)
    .filter((type) => !needsTarget(type))
    .sort((a, b) => Number(owed.includes(b.name)) - Number(owed.includes(a.name)));
  return (
    <section class="dock" aria-label="Chosen unit">
      <div class="row">
        <p class="grow" role="status">
          <strong class="dock-headline">{unit.name || unit.id}</strong>
          <span class="soft small">Tap their target, or choose:</span>
        </p>
        <Button kind="quiet" icon={X} label="Cancel" onClick={onCancel} />
      </div>
      <div class="dock-verbs">
        {verbs.slice(0, VERBS_AT_HAND).map(({ name, label }) => (
          <Button key={name} onClick={() => open(order(name, { unit: unit.id }))}>
            {label}
          </Button>
        ))}
        <Button icon={Ellipsis} onClick={() => open({ kind: "verbs", unit: unit.id })}>
          All actions
        </Button>
      </div>
    </section>
  );
}

function Owed({ screen, recent, open }: Props): JSX.Element | null {
  const { state, system, seat } = screen;
  const queued = useWatched(screen.outbox.entries);
  const isOurs = (unit: string): boolean =>
    mayUmpire(seat) || state.units.some(({ id, side }) => id === unit && side === seat.side);
  const inHand = (verb: string, unit: string): boolean =>
    queued.some(({ body }) => "do" in body && body.do === verb && body.unit === unit) ||
    recent.some(
      ({ prompt, fields, standing }) =>
        prompt && standing === "played" && fields?.do === verb && fields.unit === unit,
    );

  const waiting = state.waiting.filter(
    ({ action }) => !queued.some(({ route }) => route.includes(`/${action}/`)),
  );
  const checks = new Map(state.owed.map((check) => [`${check.do} ${check.unit}`, check]));
  const owed = [...checks].filter(([, check]) => !inHand(check.do, check.unit));
  const timely = phaseVerbs(screen);
  if (waiting.length + owed.length + timely.length === 0) return null;

  return (
    <div class="owed" role="group" aria-label="Owed next">
      {waiting.map(({ action, text }) => (
        <Button key={action} icon={Hourglass} onClick={() => open({ kind: "answer", action })}>
          Finish: {recent.find(({ id }) => id === action)?.headline ?? text}
        </Button>
      ))}
      {owed.map(([key, { unit, target, do: verb }]) => (
        <Button
          key={key}
          icon={Dices}
          disabled={!isOurs(unit)}
          onClick={() => open(order(verb, target ? { unit, target } : { unit }))}
        >
          {verbLabel(system, verb)}: {unitName(state, unit)}
        </Button>
      ))}
      {timely.map(({ name, label }) => (
        <Button key={name} icon={Dices} onClick={() => open(order(name))}>
          {label}
        </Button>
      ))}
    </div>
  );
}

function LastQueued({ screen: { outbox }, entry }: Props & { entry: OutboxEntry }): JSX.Element {
  return (
    <>
      <p class="row spread" role="status">
        <strong class="dock-headline grow">{entry.title}</strong>
        <EntryState entry={entry} outbox={outbox} />
      </p>
      {isDeclaration(entry) && !entry.hold && !entry.undone && (
        <div class="revisions">
          <Button compact icon={Undo2} onClick={() => outbox.discard(entry)}>
            Undo
          </Button>
        </div>
      )}
    </>
  );
}

function LastSaved(props: Props & { play: Play }): JSX.Element {
  const { play } = props;
  const undone = play.standing === "retracted";
  const told = [
    ...play.throws.map(({ text }) => text),
    ...play.results,
    ...play.warnings.map(({ text }) => text),
  ];
  return (
    <>
      <div role="status">
        <p class="row spread">
          <strong class={classes("dock-headline grow", undone && "struck")}>
            {capital(play.headline)}
          </strong>
          {undone ? (
            <Badge icon={Undo2}>Undone</Badge>
          ) : (
            <Badge tone="good" icon={Check}>
              Saved
            </Badge>
          )}
        </p>
        {!undone && (
          <p class="dock-result small">
            {told.flatMap((text) => (text ? [capital(text)] : [])).join(". ")}
          </p>
        )}
      </div>
      <Revisions {...props} />
    </>
  );
}

function asItStands({ action, head }: Change, { screen, recent }: Props): Play {
  if (head >= screen.state.head) return action;
  return recent.find(({ id }) => id === action.id) ?? action;
}

/**
 * The last entry is this device's own, once it has made one. So Undo never slides onto another
 * scribe's action, and a second tap never undoes a second action.
 */
export function EntryDock(props: Props): JSX.Element {
  const { screen, recent } = props;
  const entry = useWatched(screen.outbox.entries).at(-1);
  const reply = useWatched(screen.outbox.acknowledged);
  const play = reply ? asItStands(reply, props) : recent.filter(({ turn }) => turn > 0).at(-1);
  return (
    <section class="dock" aria-label="Last entry">
      <Owed {...props} />
      {entry && <LastQueued {...props} entry={entry} />}
      {!entry && play && <LastSaved {...props} play={play} />}
      {!entry && !play && <p class="soft">Tap a unit, and then its target.</p>}
    </section>
  );
}
