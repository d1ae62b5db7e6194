// What each dialog about one action is given.
import type { Play, State } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";

export interface ActionDialogProps {
  screen: GameScreenProps;
  play: Play;
  /** The battle just after the action. */
  state: State;
  onClose: () => void;
}
