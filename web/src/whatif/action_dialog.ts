// What each dialog about one action is given.
import type { ActionRecord, State } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";

export interface ActionDialogProps {
  screen: GameScreenProps;
  action: ActionRecord;
  /** The battle just after the action. */
  state: State;
  onClose: () => void;
}
