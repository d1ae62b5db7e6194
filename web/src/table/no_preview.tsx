// Says why there is no preview, and what can be done without one.
import { CloudOff } from "lucide-preact";
import type { JSX, RenderableProps } from "preact";

import { Refusal, Unreachable } from "../api/client";
import { hasServer } from "../app/edition";
import type { GameScreenProps } from "../app/game_screen";
import { Notice } from "../ui/notice";
import { sentence } from "../ui/words";
import type { Preview } from "./use_preview";

interface Props {
  screen: GameScreenProps;
  preview: Preview;
}

export function NoPreview({ screen, preview, children }: RenderableProps<Props>): JSX.Element {
  const { failure } = preview;
  if (!failure || failure instanceof Unreachable) {
    return (
      <Notice tone="warn" icon={CloudOff}>
        No connection, and the rules have not loaded on this device. {children}
      </Notice>
    );
  }
  const asked = hasServer && !screen.local ? "The server" : "This device";
  return (
    <Notice tone="warn">
      {failure instanceof Refusal && `${asked} has a problem, and could not work this out. `}
      {sentence(failure.message)} {children}
    </Notice>
  );
}
