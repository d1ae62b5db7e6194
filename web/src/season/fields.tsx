// Fields that the season's forms share.
import type { JSX } from "preact";

import { FieldInput, plainField } from "../battle/field_input";

const PUBLISHED = plainField("published", "Show it on the club’s site", {
  kind: "flag",
  default: "no",
});

export function DayField(props: {
  label: string;
  value: string;
  onChange: (day: string) => void;
}): JSX.Element {
  return (
    <label class="field">
      <span class="field-label">{props.label}</span>
      <input
        type="date"
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function PublishedField(props: {
  value: boolean;
  onChange: (published: boolean) => void;
}): JSX.Element {
  return (
    <FieldInput
      field={PUBLISHED}
      value={props.value ? "yes" : "no"}
      onChange={(value) => props.onChange(value === "yes")}
    />
  );
}
