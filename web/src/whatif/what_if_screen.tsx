import type { JSX } from "preact";

import type { GameScreenProps } from "../app/game_screen";
import { Empty } from "../ui/states";

export function WhatIfScreen({ game }: GameScreenProps): JSX.Element {
  return <Empty title={`What-if of ${game.title} is not built yet`} />;
}
