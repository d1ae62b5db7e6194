// At the table: tap the unit that acts, tap its target, give the dice, confirm.
import { Plus, Trophy, Users } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { getAll } from "../api/client";
import type { ActionRecord } from "../api/types";
import { useResource } from "../api/use_resource";
import { type GameScreenProps, mayUmpire } from "../app/game_screen";
import { gameHref } from "../app/router";
import { sideName } from "../battle/names";
import { Scores } from "../battle/scores";
import { CorrectionDialog } from "../correct/correction_dialog";
import { InsertDialog } from "../correct/insert_dialog";
import { MoveDialog } from "../correct/move_dialog";
import { RestoreDialog } from "../correct/restore_dialog";
import type { OutboxEntry } from "../outbox/entry";
import { OutboxList } from "../outbox/outbox_list";
import { Summary } from "../outbox/summary";
import { TakePhoto } from "../photos/take_photo";
import { Button, LinkButton } from "../ui/button";
import { Notice } from "../ui/notice";
import { Empty } from "../ui/states";
import { Armies } from "./armies";
import { Duplicates, Flagged } from "./attention";
import { EntryDock, UnitDock } from "./dock";
import { FinishDialog } from "./finish_dialog";
import { ForgotOne, Journal } from "./journal";
import { type UnitOffers, useOffers } from "./offers";
import type { OpenDialog } from "./open_dialog";
import { mayEnter } from "./permissions";
import { PutRightDialog } from "./put_right_dialog";
import { RecentInputs } from "./recent_inputs";
import { DisputeDialog, OverruleDialog } from "./ruling_dialogs";
import { ActionSheet } from "./sheet/action_sheet";
import "./table.css";
import { PlayerTurn, TurnBar } from "./turn_bar";
import { useChosenUnit } from "./use_chosen_unit";
import { asStated, gameVerbs } from "./verbs";
import { VerbsDialog } from "./verbs_dialog";

const RECENT_ACTIONS = 25;

/** A secret borrows all of the club's chart cells, which must not crowd out the play. */
async function loadRecent(
  base: string,
  lastPlace: number,
  signal: AbortSignal,
): Promise<ActionRecord[]> {
  for (let span = RECENT_ACTIONS; ; span *= 2) {
    const query = { after_place: Math.max(0, lastPlace - span) };
    const actions = await getAll<ActionRecord>(`${base}/timeline`, { query, signal });
    const cells = actions.filter(({ borrowed }) => borrowed).length;
    if (span >= lastPlace || span - cells > RECENT_ACTIONS / 2) return actions;
  }
}

export function TableScreen(screen: GameScreenProps): JSX.Element {
  const { state, base, game } = screen;
  const [dialog, setDialog] = useState<OpenDialog>();
  const recent = useResource(
    (signal) => loadRecent(base, state.last_place, signal),
    [screen.head, screen.connected],
  );
  const recentInputs = new RecentInputs(game.id, recent.value ?? []);
  const entering = mayEnter(screen, recentInputs.recent);
  const offers = useOffers(screen, entering);
  const { actor, tap, cancel } = useChosenUnit(screen, offers, open);

  function open(next: OpenDialog): void {
    cancel();
    setDialog(next);
  }

  function edit(entry: OutboxEntry): void {
    const { body, place } = entry;
    if (!body || !("do" in body)) return;
    open({
      kind: "action",
      request: {
        verb: String(body.do),
        stated: asStated(body),
        replaces: entry,
        earlier: place && { place, end: state },
      },
    });
  }

  const parts = { screen, open, offers, recent: recent.value ?? [] };
  return (
    <div class="table-screen" data-local={screen.local || undefined}>
      <div class="table-field stack tight">
        <TurnBar screen={screen} onMore={entering ? () => open({ kind: "verbs" }) : undefined}>
          <TakePhoto screen={screen} actions={parts.recent} />
        </TurnBar>
        <PlayerTurn screen={screen} entering={entering} />
        <Result screen={screen} />
        <Standings screen={screen} open={entering ? open : undefined} />
        <Summary screen={screen} />
        <OutboxList outbox={screen.outbox} onEdit={edit} />
        <Duplicates screen={screen} />
        <Flagged screen={screen} open={open} />
        {state.units.length === 0 ? (
          <NoUnits screen={screen} />
        ) : (
          <Armies
            state={state}
            system={screen.system}
            selected={actor?.id}
            onTap={entering ? tap : undefined}
          />
        )}
      </div>
      <Journal screen={screen} open={open} recent={recent} />
      {entering &&
        (actor ? <UnitDock {...parts} unit={actor} onCancel={cancel} /> : <EntryDock {...parts} />)}
      {dialog && (
        <Opened
          {...parts}
          dialog={dialog}
          recentInputs={recentInputs}
          onClose={() => setDialog(undefined)}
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

function Standings(props: {
  screen: GameScreenProps;
  open?: (dialog: OpenDialog) => void;
}): JSX.Element {
  const { screen, open } = props;
  const { state } = screen;
  const scoring = state.victory?.by === "score" && !state.result;
  return (
    <div class="standings">
      <Scores state={state} />
      {open && scoring && gameVerbs(screen).some(({ name }) => name === "score") && (
        <Button
          compact
          icon={Plus}
          onClick={() => open({ kind: "action", request: { verb: "score", stated: {} } })}
        >
          Score
        </Button>
      )}
    </div>
  );
}

function NoUnits({ screen: { game, branch, member } }: { screen: GameScreenProps }): JSX.Element {
  return (
    <Empty title="The field is empty" icon={Users}>
      {mayUmpire(member) ? (
        <LinkButton href={gameHref(game.id, branch, "setup")}>Muster the forces</LinkButton>
      ) : (
        <p>Units appear here as the umpire musters them.</p>
      )}
    </Empty>
  );
}

interface OpenedProps {
  screen: GameScreenProps;
  dialog: OpenDialog;
  recent: ActionRecord[];
  recentInputs: RecentInputs;
  offers: UnitOffers;
  open: (dialog: OpenDialog) => void;
  onClose: () => void;
}

function Opened(props: OpenedProps): JSX.Element {
  const { dialog, screen } = props;
  switch (dialog.kind) {
    case "action":
      return <ActionSheet {...props} request={dialog.request} />;
    case "verbs":
      return (
        <VerbsDialog {...props} unit={dialog.unit}>
          {!dialog.unit && <ForgotOne {...props} />}
        </VerbsDialog>
      );
    case "answer":
      return <FinishDialog {...props} action={dialog.action} />;
    case "overrule":
      return <OverruleDialog {...props} action={dialog.action} />;
    case "dispute":
      return <DisputeDialog {...props} action={dialog.action} />;
    case "fix":
      return <PutRightDialog {...props} action={dialog.action} />;
    case "amend":
      return <CorrectionDialog {...props} action={dialog.action} state={screen.state} />;
    case "insert":
      return <InsertDialog {...props} anchor={dialog.action} />;
    case "move":
      return <MoveDialog {...props} action={dialog.action} />;
    case "restore":
      return <RestoreDialog {...props} action={dialog.action} />;
  }
}
