import type { JSX } from "preact";

import type { GameScreenProps } from "../app/game_screen";
import { Empty } from "../ui/states";

export function ReviewScreen({ game }: GameScreenProps): JSX.Element {
  return <Empty title={`Review of ${game.title} is not built yet`} />;
}
