// Starts the record in the middle of a battle.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { FieldInput, plainField } from "../battle/field_input";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";

const TURN = plainField("number", "The turn that is being played", {
  kind: "number",
  required: true,
  min: 1,
});

interface Props {
  onStart: (turn: number) => void;
  onClose: () => void;
}

export function FirstTurnDialog({ onStart, onClose }: Props): JSX.Element {
  const [typed, setTyped] = useState("2");
  const valid = /^[1-9]\d*$/.test(typed.trim());

  function submit(event: Event): void {
    event.preventDefault();
    if (!valid) return;
    onClose();
    onStart(Number(typed));
  }

  return (
    <Dialog title="Start at a later turn" onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <p>
          For a battle that is already under way. Under Set up, give each unit the figures that it
          has now, with its casualties and status.
        </p>
        <FieldInput field={TURN} value={typed} onChange={setTyped} />
        <div class="dialog-foot">
          <Button kind="primary" submit disabled={!valid}>
            {valid ? `Begin turn ${typed.trim()}` : "Begin"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
