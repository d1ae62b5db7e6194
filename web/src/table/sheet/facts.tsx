// The facts of an action that apply and are not yet known, and the other units that take part.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { ActionType, Field, Offer, State } from "../../api/types";
import type { GameScreenProps } from "../../app/game_screen";
import { valueInWords } from "../../battle/names";
import { mayActFor } from "../permissions";
import { asStated, isParty, PRESET, type Stated, withoutAdvice } from "../verbs";
import { hasChoices, WEAPON } from "./choices";
import { FieldList, type FormProps } from "./field_list";
import type { Draft, SheetRequest } from "./use_draft";

interface Props extends FormProps {
  screen: GameScreenProps;
  type: ActionType;
  request: SheetRequest;
  draft: Draft;
  /** The facts came from the last time that these units did this. */
  remembered: boolean;
}

/** Whether the rules say that a field does not apply, or have its value already. */
export function needNotAsk(offer: Offer | undefined, { name }: Field): boolean {
  return !!offer && (offer.omit.includes(name) || name in offer.known);
}

/** Those that are not asked for. They can still be stated, with any known value as the default. */
export function unaskedFacts(type: ActionType, { offer, stated }: SheetRequest): Field[] {
  return type.facts
    .filter((field) => needNotAsk(offer, field) && !stated[field.name])
    .filter(({ name, required }) => !required || offer?.known[name] !== undefined)
    .map((field) => ({
      ...field,
      required: false,
      default: asStated(offer?.known ?? {})[field.name] ?? field.default,
    }));
}

function isOtherUnits({ kind, required }: Field): boolean {
  return kind === "units" && !required;
}

/** A count of what is on the table starts from what the record says is there. */
function fromRecord(field: Field, state: State, stated: Stated): Field {
  const unit = state.units.find(({ id }) => id === stated.unit);
  if (unit && field.name === "figures") return { ...field, default: unit.figures };
  if (unit && field.name === "casualties") return { ...field, default: unit.casualties };
  if (unit && field.name === "value" && stated.counter)
    return { ...field, default: unit.counters[stated.counter] ?? 0 };
  return field;
}

/** The usual value and the examples would mislead, since the preset may give another. */
function leftToPreset(field: Field): Field {
  return { ...field, required: false, default: undefined, examples: [] };
}

/** "Range in inches: 12 · Aimed". */
function inBrief(fields: Field[], stated: Stated, state: State): string {
  return fields
    .flatMap((field) => {
      const value = stated[field.name];
      if (!value) return [];
      if (field.kind === "flag" && value === "yes") return [field.label];
      return [`${withoutAdvice(field.label)}: ${valueInWords(state, field, value)}`];
    })
    .join(" · ");
}

/** Once the dice are falling, the sum and the result matter more than the facts. */
function isRolling({ answers }: Draft): boolean {
  return answers.given.length + answers.loose.length > 0;
}

function OtherUnits({ fields, ...form }: Props & { fields: Field[] }): JSX.Element | null {
  const { state, stated } = form;
  const [first, second] = fields;
  if (!first) return null;
  const units = state.units.filter(({ id }) => id !== stated.target);
  const names = fields.flatMap((field) => valueInWords(state, field, stated[field.name]) || []);
  return (
    <details key={isRolling(form.draft)} class="fold facts">
      <summary>
        {second ? "Others in this fight" : first.label}
        {names.length > 0 && <span class="facts-brief"> ({[...new Set(names)].join(", ")})</span>}
      </summary>
      <FieldList {...form} state={{ ...state, units }} fields={fields} />
    </details>
  );
}

export function Facts(props: Props): JSX.Element {
  const { type, request, draft, remembered, state, stated, onChange } = props;
  const [startsOpen] = useState(
    !hasChoices(request.offer, WEAPON) && (!draft.complete || !remembered),
  );
  const unasked = unaskedFacts(type, request);
  const asked = type.facts.filter(
    ({ name }) =>
      !(isParty(name) && request.stated[name]) &&
      !hasChoices(request.offer, name) &&
      !unasked.some((field) => field.name === name),
  );
  const others = type.shared ? [] : asked.filter(isOtherUnits);
  const fields = asked
    .filter((field) => !others.includes(field))
    .map((field) => (stated[PRESET] ? leftToPreset(field) : field))
    .map((field) => (type.name === "adjust" ? fromRecord(field, state, stated) : field));
  const known = Object.entries(asStated(request.offer?.known ?? {}));
  const given = inBrief(
    unasked,
    Object.fromEntries(known.filter(([name]) => !stated[name])),
    state,
  );

  const actsAsSide = fields.some(({ kind, role }) => kind === "side" && role === "actor");
  const sides = state.sides.filter(({ id }) => !actsAsSide || mayActFor(props.screen, id));
  const list = (
    <FieldList fields={fields} state={{ ...state, sides }} stated={stated} onChange={onChange} />
  );
  const brief = inBrief(fields, stated, state);
  const folded = (
    <details
      class="fold facts own-scroll"
      open={(startsOpen && !isRolling(draft) && !stated[PRESET]) || !!request.replaces}
    >
      <summary>
        {remembered && brief ? "Facts, from last time" : "Facts"}
        {brief && <span class="facts-brief"> ({brief})</span>}
      </summary>
      {list}
    </details>
  );
  return (
    <>
      <OtherUnits {...props} refusal={undefined} fields={others} />
      {given && <p class="small">Already known. {given}</p>}
      {fields.length > 0 && (type.steps.length === 0 || type.shared ? list : folded)}
    </>
  );
}
