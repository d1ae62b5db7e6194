// Moves an action that was entered late, early or in the wrong turn.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Dialog } from "../ui/dialog";
import { capital } from "../ui/words";
import { CorrectionForm, type CorrectionProps } from "./correction_form";
import type { Place } from "./place";
import { PlacePicker } from "./pickers";

export function MoveDialog(props: CorrectionProps): JSX.Element {
  const { screen, action, onClose } = props;
  const [place, setPlace] = useState<Place>();
  return (
    <Dialog title={`Move: ${capital(action.headline)}`} onClose={onClose}>
      <CorrectionForm {...props} command="move" body={place} confirm="Move it there">
        <PlacePicker
          screen={screen}
          turn={action.turn}
          moving={action}
          place={place}
          onChange={setPlace}
        />
      </CorrectionForm>
    </Dialog>
  );
}
