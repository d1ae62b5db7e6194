// A dialog that is one form, and closes once it has been saved.
import type { ComponentChildren, JSX } from "preact";

import { useTask } from "../api/use_resource";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { Notice } from "./notice";
import { capital } from "./words";

interface Props {
  title: string;
  /** The words on the button that saves. */
  verb: string;
  disabled?: boolean;
  onSave: () => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

export function FormDialog(props: Props): JSX.Element {
  const { title, verb, disabled, onSave, onClose, children } = props;
  const task = useTask();

  function submit(event: Event): void {
    event.preventDefault();
    task.run(() => onSave().then(onClose));
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        {children}
        {task.error && <Notice tone="bad">{capital(task.error.message)}</Notice>}
        <Button kind="primary" submit disabled={disabled || task.busy}>
          {verb}
        </Button>
      </form>
    </Dialog>
  );
}
