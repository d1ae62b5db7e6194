// Every verb that a unit, or the game as a whole, can be given.
import type { JSX } from "preact";

import type { ActionType } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { labelOf, unitName } from "../battle/names";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { gameVerbs, unitVerbs } from "./verbs";

interface Props {
  screen: GameScreenProps;
  unit?: string;
  onVerb: (verb: string) => void;
  onClose: () => void;
}

function Group(props: {
  title: string;
  verbs: ActionType[];
  onVerb: Props["onVerb"];
}): JSX.Element | null {
  const { title, verbs, onVerb } = props;
  if (verbs.length === 0) return null;
  return (
    <section class="stack tight">
      <h3 class="ruled">{title}</h3>
      <div class="choices">
        {verbs.map(({ name, label }) => (
          <Button key={name} onClick={() => onVerb(name)}>
            {label}
          </Button>
        ))}
      </div>
    </section>
  );
}

export function VerbsDialog({ screen, unit, onVerb, onClose }: Props): JSX.Element {
  const { system, state } = screen;
  const verbs = unit ? unitVerbs(screen) : gameVerbs(screen);
  const traits = Object.entries(state.units.find(({ id }) => id === unit)?.traits ?? {});
  return (
    <Dialog title={unit ? unitName(state, unit) : "Other actions"} onClose={onClose}>
      <div class="stack">
        {traits.length > 0 && (
          <p class="soft small">
            {traits.map(([name, value]) => `${labelOf(system.traits, name)}: ${value}`).join(" · ")}
          </p>
        )}
        <Group title={system.label} verbs={verbs.filter(({ shared }) => !shared)} onVerb={onVerb} />
        <Group
          title={unit ? "On the table" : "The game"}
          verbs={verbs.filter(({ shared }) => shared)}
          onVerb={onVerb}
        />
      </div>
    </Dialog>
  );
}
