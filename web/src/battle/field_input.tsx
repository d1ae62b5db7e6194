// The control for one field of a system's description. Its value is the text that the notation
// would have, and is empty when nothing is stated.
import { Dices, Minus, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";

import type { Field, State } from "../api/types";
import { Button } from "../ui/button";
import { classes } from "../ui/classes";
import { humanize } from "../ui/words";
import { isGone } from "./names";

export interface FieldProps {
  field: Field;
  value: string;
  onChange: (value: string) => void;
  /** Needed to offer units, sides, leaders and brigades. */
  state?: State;
  /** The unit that acts, by which enemies and allies are known. */
  actor?: string;
  error?: string;
}

interface Option {
  value: string;
  label: string;
}

/** More than this, and a list is quicker than a row of chips. */
const MAX_CHIPS = 6;
const USUAL_DICE = ["d3", "d6", "2d6", "3d6"];
/** "2d6+1", as the dice and what is added. */
const DICE_AND_PLUS = /^(\d*d\d+)([+-]\d+)?$/i;

/** A description for a field that is the page's own, not a system's. */
export function plainField(name: string, label: string, more: Partial<Field> = {}): Field {
  const base = { required: false, family: false, choices: [], examples: [] };
  return { name, label, kind: "text", role: "any", ...base, ...more };
}

function named(things: { id: string; name: string }[] = []): Option[] {
  return things.map(({ id, name }) => ({ value: id, label: name || id }));
}

function unitOptions({ field, state, actor, value }: FieldProps): Option[] {
  const side = state?.units.find((unit) => unit.id === actor)?.side;
  const units = state?.units.filter((unit) => {
    if (field.role === "any" || value.split(",").includes(unit.id)) return true;
    if (isGone(unit)) return false;
    if (field.role === "actor" || side === undefined) return true;
    return unit.id !== actor && (unit.side === side) === (field.role === "ally");
  });
  return named(units);
}

function optionsOf(props: FieldProps): Option[] | undefined {
  const { field, state } = props;
  switch (field.kind) {
    case "flag":
      return ["yes", "no"].map((value) => ({ value, label: humanize(value) }));
    case "choice":
    case "choices":
      return field.choices.map((value) => ({ value, label: humanize(value) }));
    case "unit":
    case "units":
      return state && unitOptions(props);
    case "side":
      return state && named(state.sides);
    case "leader":
      return state && named(state.leaders);
    case "brigade":
      return state && named(state.brigades);
    default:
      return undefined;
  }
}

function takesSeveral(field: Field): boolean {
  return field.kind === "choices" || field.kind === "units";
}

function Chips({
  field,
  value,
  onChange,
  options,
}: FieldProps & { options: Option[] }): JSX.Element {
  const chosen = (value || String(field.default ?? "")).split(",").filter(Boolean);

  function toggle(choice: string): void {
    const others = takesSeveral(field) ? chosen.filter((each) => each !== choice) : [];
    const drop = chosen.includes(choice) && (takesSeveral(field) || !field.required);
    onChange((drop ? others : [...others, choice]).join(","));
  }

  return (
    <div class="chips">
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          class="chip"
          aria-pressed={chosen.includes(option.value)}
          onClick={() => toggle(option.value)}
        >
          {option.label}
        </button>
      ))}
      {options.length === 0 && <span class="field-hint">There are none to choose from.</span>}
    </div>
  );
}

function List(props: FieldProps & { id: string; options: Option[] }): JSX.Element {
  const { id, field, value, onChange, options, error } = props;
  const unstated = field.default === undefined ? "Not stated" : humanize(String(field.default));
  return (
    <select
      id={id}
      value={value}
      required={field.required}
      aria-invalid={!!error}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      <option value="">{field.required ? "Choose…" : unstated}</option>
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

function Typed({ id, field, value, onChange, error }: FieldProps & { id: string }): JSX.Element {
  const [example] = field.examples;
  const hint = field.default ?? (example === undefined ? "" : `e.g. ${example}`);
  const numeric = field.kind === "number" || field.kind === "distance";
  const [wantsDice, setWantsDice] = useState(false);
  // A phone's numeric keyboard may have no minus sign, which the stepper makes up for.
  const input = (
    <input
      id={id}
      value={value}
      required={field.required}
      placeholder={String(hint)}
      inputMode={numeric && !wantsDice ? "decimal" : "text"}
      autocomplete="off"
      list={field.kind === "word" ? `${id}-examples` : undefined}
      autocapitalize={field.kind === "text" ? "sentences" : "off"}
      aria-invalid={!!error}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
  if (!numeric) {
    return (
      <>
        {input}
        <datalist id={`${id}-examples`}>
          {field.kind === "word" &&
            field.examples.map((word) => <option key={word} value={word} />)}
        </datalist>
      </>
    );
  }

  function step(by: number): void {
    const [, dice, plus = 0] = DICE_AND_PLUS.exec(value) ?? [];
    if (dice) {
      const added = Number(plus) + by;
      onChange(added === 0 ? dice : `${dice}${added > 0 ? "+" : ""}${added}`);
      return;
    }
    const now = Number((value || String(field.default ?? 0)).replace(",", ".")) || 0;
    const lowest = field.kind === "distance" ? 0 : (field.min ?? -Infinity);
    onChange(String(Math.min(Math.max(now + by, lowest), field.max ?? Infinity)));
  }

  return (
    <>
      <div class="stepper" data-repeats>
        <Button icon={Minus} label={`Less: ${field.label}`} onClick={() => step(-1)} />
        {input}
        <Button icon={Plus} label={`More: ${field.label}`} onClick={() => step(1)} />
        {field.takes_dice && (
          <Button
            icon={Dices}
            label={`Left to dice: ${field.label}`}
            pressed={wantsDice}
            onClick={() => setWantsDice(!wantsDice)}
          />
        )}
      </div>
      {wantsDice && (
        <Chips
          field={field}
          value={value}
          onChange={onChange}
          options={USUAL_DICE.map((dice) => ({ value: dice, label: dice }))}
        />
      )}
    </>
  );
}

export function FieldInput(props: FieldProps): JSX.Element {
  const { field, value, onChange, error } = props;
  const id = useId();
  const options = optionsOf(props);
  const problem = error && (
    <p class="field-error" role="alert">
      {error}
    </p>
  );

  if (field.kind === "flag" && field.default !== undefined) {
    return (
      <label class="check">
        <input
          type="checkbox"
          checked={(value || field.default) === "yes"}
          onChange={(event) => onChange(event.currentTarget.checked ? "yes" : "no")}
        />
        <span>
          {field.label}
          {problem}
        </span>
      </label>
    );
  }
  if (options && (options.length <= MAX_CHIPS || takesSeveral(field))) {
    return (
      <div
        class={classes("field", field.kind === "flag" && "inline")}
        role="group"
        aria-labelledby={id}
      >
        <span id={id} class="field-label">
          {field.label}
        </span>
        <Chips {...props} options={options} />
        {problem}
      </div>
    );
  }
  return (
    <div class="field">
      <label class="field-label" for={id}>
        {field.label}
        {field.kind === "distance" && !/inch/i.test(field.label) && " (inches)"}
      </label>
      {options ? <List {...props} id={id} options={options} /> : <Typed {...props} id={id} />}
      {problem}
    </div>
  );
}
