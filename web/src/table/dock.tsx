// The bar at the foot of the screen: the chosen unit's verbs, or else what is owed next and the last entry.
import {
  Check,
  Dices,
  Ellipsis,
  Flag,
  Hourglass,
  RotateCcw,
  TriangleAlert,
  Undo2,
  X,
} from "lucide-preact";
import type { JSX } from "preact";

import type { ActionRecord, Change, Unit } from "../api/types";
import { useWatched } from "../api/watched";
import { type GameScreenProps, may, mayRework } from "../app/game_screen";
import { actionType, unitName, verbLabel } from "../battle/names";
import { asksServerToRoll, type OutboxEntry } from "../outbox/entry";
import { EntryState } from "../outbox/outbox_list";
import { revise } from "../outbox/revise";
import { Button } from "../ui/button";
import { classes } from "../ui/classes";
import { Badge } from "../ui/notice";
import { capital, counted } from "../ui/words";
import { partiesOf, standsAlone, type UnitOffers } from "./offers";
import type { EntryDialog, OpenDialog } from "./open_dialog";
import { mayActFor } from "./permissions";
import { Revisions } from "./revisions";
import { phaseVerbs, type Stated } from "./verbs";

interface Props {
  screen: GameScreenProps;
  recent: ActionRecord[];
  open: (dialog: OpenDialog) => void;
}

const VERBS_SHOWN = 3;

function sheetFor(verb: string, stated: Stated = {}): EntryDialog {
  return { kind: "action", request: { verb, stated } };
}

interface UnitProps {
  screen: GameScreenProps;
  unit: Unit;
  offers: UnitOffers;
  open: (dialog: EntryDialog) => void;
  onCancel: () => void;
}

export function UnitDock({ screen, unit, offers, open, onCancel }: UnitProps): JSX.Element {
  const ours = mayActFor(screen, unit.side);
  const offered = offers.of(unit.id);
  const verbs = offered.flatMap((offer) => {
    const type = actionType(screen.system, offer.do);
    return type && standsAlone(type, offer) ? [{ ...type, offer }] : [];
  });
  const aims = offered.some(({ targeted }) => targeted);
  const hint = aims ? "Tap their target, or choose:" : "Choose:";
  return (
    <section class="dock" aria-label="Chosen unit" data-offered={offers.answered || undefined}>
      <div class="row">
        <p class="grow" role="status">
          <strong class="dock-headline">{unit.name || unit.id}</strong>
          <span class="soft small">
            {ours ? hint : "Their own side logs what they do. Tap one of your units first."}
          </span>
        </p>
        <Button kind="quiet" icon={X} label="Cancel" onClick={onCancel} />
      </div>
      {ours && (
        <div class="dock-verbs">
          {verbs.slice(0, VERBS_SHOWN).map(({ name, label, offer }) => (
            <Button key={name} onClick={() => open(sheetFor(name, partiesOf(unit.id, offer)))}>
              {label}
            </Button>
          ))}
          <Button icon={Ellipsis} onClick={() => open({ kind: "verbs", unit: unit.id })}>
            All actions
          </Button>
        </div>
      )}
    </section>
  );
}

function Owed({ screen, recent, open }: Props): JSX.Element | null {
  const { state, system } = screen;
  const isOurs = (unit: string): boolean =>
    mayActFor(screen, state.units.find(({ id }) => id === unit)?.side);
  const isOthers = (id: string): boolean =>
    recent.some((action) => action.id === id && !may(action, "answer"));
  const alreadyEntered = (verb: string, unit: string): boolean =>
    recent.some(
      ({ prompt, fields, standing }) =>
        prompt && standing === "played" && fields?.do === verb && fields.unit === unit,
    );

  const { waiting } = state;
  const checks = new Map(state.owed.map((check) => [`${check.do} ${check.unit}`, check]));
  const owed = [...checks].filter(([, check]) => !alreadyEntered(check.do, check.unit));
  const timely = phaseVerbs(screen);
  const flagged = mayRework(screen) ? state.flagged.length : 0;
  const entries = useWatched(screen.outbox.all);
  // The server rolls as soon as it has the entry, so dice that were given here would come too late.
  const toBeRolled = entries.filter(asksServerToRoll).map(({ key }) => screen.applied.get(key)?.id);
  // The card that tells of these is at the top, out of sight in a large battle.
  const differing = entries.filter(({ news }) => news?.instead).length;
  if (flagged + differing + waiting.length + owed.length + timely.length === 0) return null;

  return (
    <div class="owed" role="group" aria-label="Owed next">
      {flagged > 0 && (
        <Button icon={Flag} onClick={() => scrollTo(0, 0)}>
          Look at {counted(flagged, "changed action")}
        </Button>
      )}
      {differing > 0 && (
        <Button icon={TriangleAlert} onClick={() => scrollTo(0, 0)}>
          Look at {counted(differing, "different result")}
        </Button>
      )}
      {waiting.map(({ action, text }) => (
        <Button
          key={action}
          icon={Hourglass}
          disabled={isOthers(action) || toBeRolled.includes(action)}
          onClick={() => open({ kind: "answer", action })}
        >
          {toBeRolled.includes(action) ? "The server will roll" : "Finish"}:{" "}
          {recent.find(({ id }) => id === action)?.headline ?? text}
        </Button>
      ))}
      {owed.map(([key, { unit, target, do: verb }]) => (
        <Button
          key={key}
          icon={Dices}
          disabled={!isOurs(unit)}
          onClick={() => open(sheetFor(verb, target ? { unit, target } : { unit }))}
        >
          {verbLabel(system, verb)}: {unitName(state, unit)}
        </Button>
      ))}
      {timely.map(({ name, label }) => (
        <Button key={name} icon={Dices} onClick={() => open(sheetFor(name))}>
          {label}
        </Button>
      ))}
    </div>
  );
}

/** For an entry that the engine has not worked out. */
function LastQueued({ screen, entry }: Props & { entry: OutboxEntry }): JSX.Element {
  const { outbox } = screen;
  const [, , subject, command] = entry.route.split("/");
  const undone = command === "retract";
  // Undo and Restore stay about the same entry, however often they are tapped.
  const queued = outbox.entries.value.find(({ handle }) => handle === (subject ?? entry.handle));
  const offered = queued && !entry.hold && (!command || undone || command === "restore");
  return (
    <>
      <p class="row spread" role="status">
        <strong class="dock-headline grow">{entry.title}</strong>
        <EntryState entry={entry} outbox={outbox} />
      </p>
      {offered && (
        <div key={entry.key} class="revisions">
          <Button
            compact
            icon={undone ? RotateCcw : Undo2}
            onClick={() =>
              revise(
                screen,
                { id: queued.handle, headline: queued.title },
                undone ? "restore" : "retract",
              )
            }
          >
            {undone ? "Restore" : "Undo"}
          </Button>
        </div>
      )}
    </>
  );
}

/** With `entry`, it has yet to reach the server. */
function LastAction(props: Props & { action: ActionRecord; entry?: OutboxEntry }): JSX.Element {
  const { action, entry } = props;
  const undone = action.standing === "retracted";
  const sentences = [
    action.duplicate_of && may(action, "retract") ? "Entered twice? Undo drops this one" : "",
    // There is room for two lines, and several rolls would fill them before any result.
    ...(action.throws.length === 1 || action.results.length === 0 ? action.throws : []).map(
      ({ text }) => text,
    ),
    ...action.results,
    ...action.warnings.map(({ text }) => text),
  ];
  return (
    <>
      <div role="status">
        <p class="row spread">
          <strong class={classes("dock-headline grow", undone && "struck")}>
            {capital(action.headline)}
          </strong>
          {entry ? (
            <EntryState entry={entry} outbox={props.screen.outbox} />
          ) : undone ? (
            <Badge icon={Undo2}>Undone</Badge>
          ) : (
            <Badge tone="good" icon={Check}>
              Saved
            </Badge>
          )}
        </p>
        {!undone && (
          <p class="dock-result small">
            {sentences.flatMap((text) => (text ? [capital(text)] : [])).join(". ")}
          </p>
        )}
      </div>
      <Revisions {...props} />
    </>
  );
}

function asItStands({ action, head }: Change, { screen, recent }: Props): ActionRecord {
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
  const latest = useWatched(screen.outbox.all)
    .filter(({ landed }) => landed)
    .at(-1);
  const acknowledged = useWatched(screen.outbox.acknowledged);
  // Another tab may have sent a later one.
  const reply = acknowledged?.key === latest?.key ? acknowledged : undefined;
  const workedOut = screen.applied.get(entry?.key ?? reply?.key ?? "")?.action;
  const entered = recent.filter(({ turn, borrowed }) => turn > 0 && !borrowed);
  const saved = reply ? asItStands(reply.change, props) : entered.at(-1);
  const action = workedOut ?? (entry ? undefined : saved);
  return (
    <section class="dock" aria-label="Last entry">
      <Owed {...props} />
      {entry && !action && <LastQueued {...props} entry={entry} />}
      {action && <LastAction {...props} action={action} entry={entry} />}
      {!entry && !action && <p class="soft">Tap a unit, and then its target.</p>}
    </section>
  );
}
