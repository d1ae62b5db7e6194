// Makes up an action at an earlier place, with the same taps as at the table, on the units as they
// stood then.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

import { useResource } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { Armies } from "../table/armies";
import { UnitDock } from "../table/dock";
import { useOffers } from "../table/offers";
import type { EntryDialog } from "../table/open_dialog";
import { RecentInputs } from "../table/recent_inputs";
import { ActionSheet } from "../table/sheet/action_sheet";
import type { SheetRequest } from "../table/sheet/use_draft";
import { useChosenUnit } from "../table/use_chosen_unit";
import { VerbsDialog } from "../table/verbs_dialog";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Failed, Loading } from "../ui/states";
import "./correct.css";
import { type Place, stateAt } from "./place";

interface Props {
  screen: GameScreenProps;
  title?: string;
  /** Undefined while it is being chosen. */
  place: Place | undefined;
  /** Takes the action for a what-if. Without this, it is inserted in the record. */
  onDone?: SheetRequest["suppose"];
  /** Called when it is cancelled, and after an insertion. */
  onClose: () => void;
  /** Shown above the units. */
  children?: ComponentChildren;
}

export function ActionComposer(props: Props): JSX.Element {
  const { screen, place, onDone, onClose } = props;
  const [dialog, setDialog] = useState<EntryDialog>();
  const found = useResource(
    async (signal) => place && { place, state: await stateAt(screen.base, place, signal) },
    [JSON.stringify(place), screen.head],
  );
  const current = JSON.stringify(found.value?.place) === JSON.stringify(place);
  const state = current ? found.value?.state : undefined;

  // In a what-if a player acts for any side.
  const member = onDone ? { ...screen.member, side: null } : screen.member;
  const then = { ...screen, member, state: state ?? screen.state };
  const recentInputs = new RecentInputs(screen.game.id, []);
  const offers = useOffers(then, !!state?.units.length, state?.at);
  const { actor, tap, cancel } = useChosenUnit(then, offers, open);
  const back = (): void => setDialog(undefined);

  function open(next: EntryDialog): void {
    cancel();
    setDialog(next);
  }

  return (
    <>
      <Dialog title={props.title ?? "Add an action"} onClose={onClose}>
        <div class="composer stack tight">
          {props.children}
          {found.error && <Failed error={found.error} retry={found.reload} />}
          {!state && found.loading && <Loading />}
          {state && (
            <Armies state={state} system={screen.system} selected={actor?.id} onTap={tap} />
          )}
          {state && actor && (
            <UnitDock screen={then} offers={offers} unit={actor} open={open} onCancel={cancel} />
          )}
          {state && !actor && (
            <div class="dock row">
              <p class="soft grow">Tap a unit, and then its target.</p>
              <Button onClick={() => open({ kind: "verbs" })}>Other actions</Button>
            </div>
          )}
        </div>
      </Dialog>
      {dialog?.kind === "verbs" && (
        <VerbsDialog screen={then} offers={offers} unit={dialog.unit} open={open} onClose={back} />
      )}
      {dialog?.kind === "action" && place && (
        <ActionSheet
          screen={then}
          offers={offers}
          request={{ ...dialog.request, earlier: { place, end: screen.state }, suppose: onDone }}
          recentInputs={recentInputs}
          onClose={back}
          onSent={onDone ? back : onClose}
        />
      )}
    </>
  );
}
