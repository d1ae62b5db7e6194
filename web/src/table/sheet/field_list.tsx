// Several fields of one line, each held under its name in the notation.
import type { JSX } from "preact";

import type { Refusal } from "../../api/client";
import type { ActionRecord, ActionType, Field, State } from "../../api/types";
import { FieldInput, plainField } from "../../battle/field_input";
import { described, labelOf } from "../../battle/names";
import type { Stated } from "../verbs";

export interface FormProps {
  state: State;
  stated: Stated;
  onChange: (stated: Stated) => void;
  refusal?: Refusal;
}

export const WHY = plainField("why", "Reason");

export function prefixed(prefix: string, fields: Field[]): Field[] {
  return fields.map((field) => ({ ...field, name: prefix + field.name, required: false }));
}

/** The values that can be overruled: those worked out so far, and then any others. */
export function rulingFields(
  type: ActionType,
  action: ActionRecord | undefined,
  state: State,
): Field[] {
  const worked = new Map(action?.calculations.map((sum) => [sum.name, sum]));
  const finished = action && !action.prompt && worked.size > 0;
  const others = finished ? [] : type.calculations.filter(({ name }) => !worked.has(name));
  const known = [...worked.values()].map((sum) => ({
    ...(described(type.calculations, sum.name) ?? plainField(sum.name, sum.name)),
    name: sum.name,
    label: labelOf(type.calculations, sum.name, state),
    default: sum.calculated ?? sum.value,
  }));
  return prefixed("rule.", [...known, ...others]);
}

export function FieldList(props: FormProps & { fields: Field[] }): JSX.Element {
  const { fields, state, stated, onChange, refusal } = props;
  return (
    <div class="fields">
      {fields.map((field) => (
        <FieldInput
          key={field.name}
          field={field}
          state={state}
          actor={field.name === "unit" ? undefined : stated.unit}
          value={stated[field.name] ?? ""}
          error={refusal?.problem.field === field.name ? refusal.message : undefined}
          onChange={(value) => onChange({ ...stated, [field.name]: value })}
        />
      ))}
    </div>
  );
}
