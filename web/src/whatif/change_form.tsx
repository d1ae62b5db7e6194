// The fields with which a what-if or a correction changes an action.
import type { JSX } from "preact";
import { useId } from "preact/hooks";

import { classes } from "../ui/classes";
import type { Changes, EditableField, FieldGroup } from "./editable_fields";

interface Props {
  groups: FieldGroup[];
  changes: Changes;
  onChange: (changes: Changes) => void;
}

/** How many groups start open. */
const OPEN_GROUPS = 2;

function ChangeField({
  field,
  changes,
  onChange,
}: Omit<Props, "groups"> & { field: EditableField }): JSX.Element {
  const id = useId();
  const changed = field.name in changes;
  const hint = changed ? `Was ${field.now || "not given"}.` : field.hint;
  const control = {
    id,
    value: changed ? (changes[field.name] ?? "") : field.now,
    "aria-describedby": hint && `${id}-hint`,
    onInput: (event: { currentTarget: { value: string } }): void => {
      const { value } = event.currentTarget;
      const others = Object.entries(changes).filter(([name]) => name !== field.name);
      if (value !== field.now) others.push([field.name, value || null]);
      onChange(Object.fromEntries(others));
    },
  };
  return (
    <div class={classes("field", "change-field", changed && "changed")}>
      <label class="field-label" for={id}>
        {field.label}
      </label>
      {field.choices ? (
        <select {...control}>
          {!field.choices.some(({ value }) => value === field.now) && (
            <option value={field.now}>{field.now || "Not given"}</option>
          )}
          {field.choices.map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      ) : (
        <input {...control} autocomplete="off" autocapitalize="off" />
      )}
      {hint && (
        <span id={`${id}-hint`} class="field-hint">
          {hint}
        </span>
      )}
    </div>
  );
}

export function ChangeForm({ groups, ...rest }: Props): JSX.Element {
  const shown = groups.filter((group) => group.fields.length > 0);
  return (
    <div>
      {shown.map(({ title, fields }, index) => (
        <details key={title} class="fold" open={index < OPEN_GROUPS}>
          <summary>{title}</summary>
          <div class="change-fields">
            {fields.map((field) => (
              <ChangeField key={field.name} field={field} {...rest} />
            ))}
          </div>
        </details>
      ))}
    </div>
  );
}
