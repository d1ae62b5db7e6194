// Asks before something that is hard to take back.
import type { ComponentChildren, JSX } from "preact";

import { useTask } from "../api/use_resource";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { Notice } from "./notice";

interface Props {
  title: string;
  /** The words on the button that does it. */
  verb: string;
  /** The dialog closes once this has succeeded. */
  onConfirm: () => unknown;
  onClose: () => void;
  children: ComponentChildren;
}

export function ConfirmDialog({ title, verb, onConfirm, onClose, children }: Props): JSX.Element {
  const task = useTask();
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="stack">
        <p>{children}</p>
        {task.error && <Notice tone="bad">{task.error.message}</Notice>}
        <div class="row spread">
          <Button
            kind="danger"
            disabled={task.busy}
            onClick={() => task.run(() => Promise.resolve(onConfirm()).then(onClose))}
          >
            {verb}
          </Button>
          <Button onClick={onClose}>Cancel</Button>
        </div>
      </div>
    </Dialog>
  );
}
