// A modal dialog, open for as long as it is rendered. On a phone it rises from the bottom edge.
import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

import { Watched } from "../api/watched";
import { Button } from "./button";
import { classes } from "./classes";

interface Props {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ComponentChildren;
}

/** How many dialogs are open. */
export const openDialogs = new Watched(0);

export function Dialog({ title, onClose, wide, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const id = useId();

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    heading.current?.focus();
    openDialogs.set(openDialogs.value + 1);
    return () => {
      element?.close();
      openDialogs.set(openDialogs.value - 1);
    };
  }, []);

  return (
    <dialog
      ref={dialog}
      class={classes("dialog", wide && "wide")}
      aria-labelledby={id}
      onCancel={(event) => {
        // A file picker inside the dialog sends this event too.
        if (event.target !== dialog.current) return;
        event.preventDefault();
        onClose();
      }}
    >
      <div class="dialog-head">
        <h2 id={id} ref={heading} class="grow" tabIndex={-1}>
          {title}
        </h2>
        <Button kind="quiet" icon={X} label="Close" onClick={onClose} />
      </div>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}
