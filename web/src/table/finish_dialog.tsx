// Gives an action in the journal the dice, the decision or the chart cell that it waits for.
import type { JSX } from "preact";

import { get, path } from "../api/client";
import type { ActionRecord } from "../api/types";
import { useResource } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { Dialog } from "../ui/dialog";
import { Loaded, Loading } from "../ui/states";
import { RecentInputs } from "./recent_inputs";
import { ActionSheet } from "./sheet/action_sheet";

interface Props {
  screen: GameScreenProps;
  /** Its id. */
  action: string;
  /** If the action is among these, its form opens at once. */
  recent?: ActionRecord[];
  onClose: () => void;
}

export function FinishDialog({ screen, action, recent = [], onClose }: Props): JSX.Element {
  const fetched = useResource(
    (signal) => get<ActionRecord>(screen.base + path`/actions/${action}`, { signal }),
    [action, screen.head],
  );
  const waiting = fetched.value ?? recent.find(({ id }) => id === action);
  return waiting?.fields ? (
    <ActionSheet
      screen={screen}
      request={{ verb: waiting.fields.do, stated: {}, waiting }}
      recentInputs={new RecentInputs(screen.game.id, recent)}
      onClose={onClose}
    />
  ) : (
    <Dialog title="Finish an action" onClose={onClose}>
      <Loaded resource={fetched}>{() => <Loading />}</Loaded>
    </Dialog>
  );
}
