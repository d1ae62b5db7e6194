// A button that asks the camera, or the gallery, for a photo.
import { Camera } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";

import { Button } from "../ui/button";

interface Props {
  /** Names a button that has no children. */
  label?: string;
  disabled?: boolean;
  onPick: (file: File) => void;
  children?: ComponentChildren;
}

export function PhotoPicker({ onPick, ...button }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);

  function picked({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    const file = currentTarget.files?.[0];
    if (file) onPick(file);
    currentTarget.value = "";
  }

  return (
    <>
      <Button {...button} compact icon={Camera} onClick={() => input.current?.click()} />
      <input ref={input} type="file" accept="image/*" hidden onChange={picked} />
    </>
  );
}
