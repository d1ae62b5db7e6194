// Says that an action happened only because of an earlier one, so that a what-if knows.
import type { JSX } from "preact";

import type { ActionRecord } from "../../api/types";
import { capital } from "../../ui/words";
import type { FormProps } from "./field_list";

export function Causes(props: FormProps & { causes: ActionRecord[] }): JSX.Element {
  const { causes, stated, onChange } = props;
  return (
    <>
      {causes.map(({ id, headline, turn }) => (
        <label key={id} class="check">
          <input
            type="checkbox"
            checked={stated.because === id}
            onChange={({ currentTarget }) =>
              onChange({ ...stated, because: currentTarget.checked ? id : "" })
            }
          />
          <span>
            Only because of “{capital(headline)}”{turn !== props.state.turn && `, in turn ${turn}`}
          </span>
        </label>
      ))}
    </>
  );
}
