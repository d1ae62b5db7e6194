// The less usual parts of an action: a stated outcome, a ruling, and everything else it can carry.
import { Ellipsis, Gavel, ListChecks } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { ActionType, Field, Play } from "../../api/types";
import { type GameScreenProps, mayUmpire } from "../../app/game_screen";
import { plainField } from "../../battle/field_input";
import { Button } from "../../ui/button";
import { FieldList, type FormProps, prefixed, rulingFields, WHY } from "./field_list";

interface Props extends FormProps {
  screen: GameScreenProps;
  type: ActionType;
  play?: Play;
  /** The action is already in the journal, so it can only be answered. */
  declared: boolean;
}

function otherFields({ screen, type, declared }: Props): Field[] {
  const decisions = prefixed(
    "",
    type.decisions.filter(({ family }) => !family),
  );
  if (declared) return decisions;
  const { seat, state } = screen;
  const audiences = seat.side ? [seat.side] : [...state.sides.map(({ id }) => id), "umpire"];
  const secret = plainField("secret", "Secret, known only to", {
    kind: "choice",
    choices: audiences,
  });
  const label = plainField("as", "A label to find it by", { kind: "word" });
  return [...decisions, ...(type.may_be_secret ? [secret] : []), label, WHY];
}

function bringIntoView(element: HTMLElement | null): void {
  if (element) requestAnimationFrame(() => element.scrollIntoView());
}

export function Extras(props: Props): JSX.Element {
  const { screen, type, play } = props;
  const [open, setOpen] = useState("");
  const rulings = mayUmpire(screen.seat) ? rulingFields(type, play) : [];
  const parts = [
    { label: "Outcome only", icon: ListChecks, fields: prefixed("outcome.", type.outcomes) },
    { label: "Overrule", icon: Gavel, fields: rulings.length > 0 ? [...rulings, WHY] : [] },
    { label: "More", icon: Ellipsis, fields: otherFields(props) },
  ].filter(({ fields }) => fields.length > 0);
  const shown = parts.find(({ label }) => label === open);

  return (
    <>
      {shown && (
        <div key={open} ref={bringIntoView} class="extras-fields">
          <FieldList {...props} fields={shown.fields} />
        </div>
      )}
      <div class="extras">
        {parts.map(({ label, icon }) => (
          <Button
            key={label}
            compact
            kind="quiet"
            icon={icon}
            pressed={label === open}
            onClick={() => setOpen(label === open ? "" : label)}
          >
            {label}
          </Button>
        ))}
      </div>
    </>
  );
}
