// The fields with which a what-if or a correction changes an action.
import type { JSX } from "preact";
import { useId } from "preact/hooks";

import { classes } from "../ui/classes";
import type { Changes, Lever, LeverGroup } from "./levers";

interface Props {
  groups: LeverGroup[];
  changes: Changes;
  onChange: (changes: Changes) => void;
}

/** The groups after these start folded. */
const OPEN_GROUPS = 2;

function LeverField({
  lever,
  changes,
  onChange,
}: Omit<Props, "groups"> & { lever: Lever }): JSX.Element {
  const id = useId();
  const changed = lever.name in changes;
  const hint = changed ? `Was ${lever.now || "not given"}.` : lever.hint;
  const control = {
    id,
    value: changed ? (changes[lever.name] ?? "") : lever.now,
    "aria-describedby": hint && `${id}-hint`,
    onInput: (event: { currentTarget: { value: string } }): void => {
      const { value } = event.currentTarget;
      const others = Object.entries(changes).filter(([name]) => name !== lever.name);
      if (value !== lever.now) others.push([lever.name, value || null]);
      onChange(Object.fromEntries(others));
    },
  };
  return (
    <div class={classes("field", "lever", changed && "changed")}>
      <label class="field-label" for={id}>
        {lever.label}
      </label>
      {lever.choices ? (
        <select {...control}>
          {!lever.choices.some(({ value }) => value === lever.now) && (
            <option value={lever.now}>{lever.now || "Not given"}</option>
          )}
          {lever.choices.map(({ value, label }) => (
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

export function LeverFields({ groups, ...rest }: Props): JSX.Element {
  const shown = groups.filter((group) => group.levers.length > 0);
  return (
    <div>
      {shown.map(({ title, levers }, index) => (
        <details key={title} class="fold" open={index < OPEN_GROUPS}>
          <summary>{title}</summary>
          <div class="levers">
            {levers.map((lever) => (
              <LeverField key={lever.name} lever={lever} {...rest} />
            ))}
          </div>
        </details>
      ))}
    </div>
  );
}
