// Brings an undone action back, in its place and with its dice.
import type { JSX } from "preact";

import { Dialog } from "../ui/dialog";
import { CorrectionForm, type CorrectionProps } from "./correction_form";

export function RestoreDialog(props: CorrectionProps): JSX.Element {
  return (
    <Dialog title="Restore an action" onClose={props.onClose}>
      <CorrectionForm {...props} command="restore" body={{}} confirm="Restore it" />
    </Dialog>
  );
}
