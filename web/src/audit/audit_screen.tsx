import type { JSX } from "preact";

import type { GameScreenProps } from "../app/game_screen";
import { Empty } from "../ui/states";

export function AuditScreen({ game }: GameScreenProps): JSX.Element {
  return <Empty title={`Audit of ${game.title} is not built yet`} />;
}
