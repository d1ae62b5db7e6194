// The less usual parts of an action: a stated outcome, a ruling, and everything else it can carry.
import { Ellipsis, Gavel, ListChecks } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

import type { ActionRecord, ActionType, Field } from "../../api/types";
import { type GameScreenProps, mayRework } from "../../app/game_screen";
import { plainField } from "../../battle/field_input";
import { Button } from "../../ui/button";
import { needNotAsk, unaskedFacts } from "./facts";
import { FieldList, type FormProps, prefixed, rulingFields, WHY } from "./field_list";
import type { SheetRequest } from "./use_draft";

interface Props extends FormProps {
  screen: GameScreenProps;
  type: ActionType;
  action?: ActionRecord;
  request: SheetRequest;
  /** Shown among the other fields. */
  children: ComponentChildren;
}

/** Such as each unit's share of the losses, which the action asks for one by one. */
function isNumberForEach({ family, kind }: Field): boolean {
  return family && kind === "number";
}

function otherFields({ screen, type, request }: Props): Field[] {
  const decisions = prefixed(
    "",
    type.decisions.filter((field) => !isNumberForEach(field) && !needNotAsk(request.offer, field)),
  );
  // One that is in the journal already can only be answered.
  if (request.waiting) return decisions;
  const { member, state } = screen;
  const audiences = member.side ? [member.side] : [...state.sides.map(({ id }) => id), "umpire"];
  const secret = plainField("secret", "Secret, known only to", {
    kind: "choice",
    choices: audiences,
  });
  const label = plainField("as", "A label to find it by", { kind: "word" });
  return [
    ...decisions,
    ...unaskedFacts(type, request),
    ...(type.may_be_secret ? [secret] : []),
    label,
    WHY,
  ];
}

function bringIntoView(element: HTMLElement | null): void {
  if (element) requestAnimationFrame(() => element.scrollIntoView());
}

export function Extras(props: Props): JSX.Element {
  const { screen, type, action } = props;
  const [open, setOpen] = useState("");
  const rulings = mayRework(screen) ? rulingFields(type, action, screen.state) : [];
  const outcomes = type.outcomes.filter((field) => !needNotAsk(props.request.offer, field));
  const parts = [
    { label: "Outcome only", icon: ListChecks, fields: prefixed("outcome.", outcomes) },
    { label: "Overrule", icon: Gavel, fields: rulings.length > 0 ? [...rulings, WHY] : [] },
    { label: "More", icon: Ellipsis, fields: otherFields(props) },
  ].filter(({ fields }) => fields.length > 0);
  const shown = parts.find(({ label }) => label === open);

  return (
    <>
      {shown && (
        <div key={open} ref={bringIntoView} class="extras-fields">
          <FieldList {...props} fields={shown.fields} />
          {open === "More" && props.children}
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
