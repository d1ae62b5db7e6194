// The ways to correct one action from the table. A misread die, the commonest, is changed in place.
import { ArrowUpDown, ListPlus, Pencil } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Fields } from "../api/types";
import { may } from "../app/game_screen";
import { CorrectionForm, type CorrectionProps } from "../correct/correction_form";
import { DiceEditor, rollFields } from "../correct/dice_editor";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { capital } from "../ui/words";
import type { OpenDialog } from "./open_dialog";

const OTHER_WAYS = [
  { kind: "move", icon: ArrowUpDown, label: "Move it to another place" },
  { kind: "insert", icon: ListPlus, label: "Insert an action before it" },
  { kind: "amend", icon: Pencil, label: "Correct anything else" },
] as const;

export function PutRightDialog(
  props: CorrectionProps & { open: (dialog: OpenDialog) => void },
): JSX.Element {
  const { screen, action, open, onClose } = props;
  const [set, setChanges] = useState<Fields>({});
  const changed = Object.keys(set).length > 0;
  return (
    <Dialog title={`Fix: ${capital(action.headline)}`} onClose={onClose}>
      <CorrectionForm
        {...props}
        command="amend"
        body={changed ? { set } : undefined}
        confirm="Correct the dice"
      >
        {may(action, "amend") && rollFields(action).length > 0 && (
          <>
            <h3 class="ruled">Tap a die that is wrong</h3>
            <DiceEditor screen={screen} action={action} changes={set} onChange={setChanges} />
            {!changed && <h3 class="ruled">Or</h3>}
          </>
        )}
        {!changed &&
          OTHER_WAYS.filter(({ kind }) => may(action, kind)).map(({ kind, icon, label }) => (
            <Button key={kind} icon={icon} onClick={() => open({ kind, action })}>
              {label}
            </Button>
          ))}
      </CorrectionForm>
    </Dialog>
  );
}
