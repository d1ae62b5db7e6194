// At the table: tap the unit that acts, tap its target, give the dice, confirm.
import { Trophy, Users } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, getAll, path } from "../api/client";
import type { Play, Unit } from "../api/types";
import { useResource } from "../api/use_resource";
import { type GameScreenProps, mayPlay, mayUmpire } from "../app/game_screen";
import { gameHref } from "../app/router";
import { idOf, isGone, placeOf, sideName } from "../battle/names";
import type { OutboxEntry } from "../outbox/entry";
import { OutboxList } from "../outbox/outbox_list";
import { LinkButton } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { Empty, Loaded, Loading } from "../ui/states";
import { Armies } from "./armies";
import { EntryDock, UnitDock } from "./dock";
import { Habits } from "./habits";
import { Flagged, Journal } from "./journal";
import type { Opening } from "./openings";
import { DisputeDialog, OverruleDialog } from "./ruling_dialogs";
import { ActionSheet } from "./sheet/action_sheet";
import "./table.css";
import { TurnBar } from "./turn_bar";
import { asStated, likelyVerb } from "./verbs";
import { VerbsDialog } from "./verbs_dialog";

const RECENT_ACTIONS = 25;

export function TableScreen(screen: GameScreenProps): JSX.Element {
  const { state, base, seat, game } = screen;
  const [chosen, setChosen] = useState<string>();
  const [opening, setOpening] = useState<Opening>();
  const recent = useResource(
    (signal) => {
      const after = idOf(Math.max(0, placeOf(state.last) - RECENT_ACTIONS));
      return getAll<Play>(`${base}/timeline`, { query: { after }, signal });
    },
    [state.head, screen.connected],
  );
  const habits = new Habits(game.id, recent.value ?? []);
  const actor = state.units.find(({ id }) => id === chosen);

  function open(next: Opening): void {
    setChosen(undefined);
    setOpening(next);
  }

  function tap(unit: Unit): void {
    const enemy = actor && actor.side !== unit.side && !isGone(actor) && !isGone(unit);
    const verb = enemy && likelyVerb(screen, actor.id, unit.id, habits.lastVerb(actor.id, unit.id));
    if (verb)
      open({ kind: "action", order: { verb, stated: { unit: actor.id, target: unit.id } } });
    else setChosen(unit.id === chosen ? undefined : unit.id);
  }

  function edit(entry: OutboxEntry): void {
    const { body } = entry;
    if (!("do" in body)) return;
    open({
      kind: "action",
      order: { verb: String(body.do), stated: asStated(body), replaces: entry },
    });
  }

  const parts = { screen, open, recent: recent.value ?? [] };
  return (
    <div class="table-screen">
      <div class="table-field stack tight">
        <TurnBar screen={screen} onMore={() => open({ kind: "verbs" })} />
        <Result screen={screen} />
        <OutboxList outbox={screen.outbox} onEdit={edit} />
        <Flagged screen={screen} />
        {state.units.length === 0 ? (
          <NoUnits screen={screen} />
        ) : (
          <Armies state={state} selected={chosen} onTap={mayPlay(seat) ? tap : undefined} />
        )}
      </div>
      <Journal screen={screen} open={open} recent={recent} />
      {mayPlay(seat) &&
        (actor ? (
          <UnitDock {...parts} unit={actor} onCancel={() => setChosen(undefined)} />
        ) : (
          <EntryDock {...parts} />
        ))}
      {opening && (
        <Opened
          {...parts}
          opening={opening}
          habits={habits}
          onClose={() => setOpening(undefined)}
        />
      )}
    </div>
  );
}

function Result({ screen: { state } }: { screen: GameScreenProps }): JSX.Element | null {
  if (!state.result) return null;
  const { winner, text } = state.result;
  return (
    <Notice tone="good" icon={Trophy}>
      <strong>{winner ? `Victory to ${sideName(state, winner)}.` : "The game has ended."}</strong>{" "}
      {text}
    </Notice>
  );
}

function NoUnits({ screen: { game, branch, seat } }: { screen: GameScreenProps }): JSX.Element {
  return (
    <Empty title="The field is empty" icon={Users}>
      {mayUmpire(seat) ? (
        <LinkButton href={gameHref(game.id, branch, "setup")}>Muster the forces</LinkButton>
      ) : (
        <p>Units appear here as the umpire musters them.</p>
      )}
    </Empty>
  );
}

interface OpenedProps {
  screen: GameScreenProps;
  opening: Opening;
  recent: Play[];
  habits: Habits;
  open: (opening: Opening) => void;
  onClose: () => void;
}

function Opened(props: OpenedProps): JSX.Element {
  const { opening, open } = props;
  switch (opening.kind) {
    case "action":
      return <ActionSheet {...props} order={opening.order} />;
    case "answer":
      return <WaitingSheet {...props} action={opening.action} />;
    case "overrule":
      return <OverruleDialog {...props} play={opening.play} />;
    case "dispute":
      return <DisputeDialog {...props} play={opening.play} />;
    case "verbs": {
      const { unit } = opening;
      const stated = unit ? { unit } : undefined;
      const onVerb = (verb: string): void =>
        open({ kind: "action", order: { verb, stated: { ...stated } } });
      return <VerbsDialog {...props} unit={unit} onVerb={onVerb} />;
    }
  }
}

function WaitingSheet(props: OpenedProps & { action: string }): JSX.Element {
  const { screen, action, recent, onClose } = props;
  const fetched = useResource(
    (signal) => get<Play>(screen.base + path`/actions/${action}`, { signal }),
    [action, screen.state.head],
  );
  const waiting = fetched.value ?? recent.find(({ id }) => id === action);
  if (waiting?.fields) {
    return <ActionSheet {...props} order={{ verb: waiting.fields.do, stated: {}, waiting }} />;
  }
  return (
    <Dialog title="Finish an action" onClose={onClose}>
      <Loaded resource={fetched}>{() => <Loading />}</Loaded>
    </Dialog>
  );
}
