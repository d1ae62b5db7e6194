// A button that asks for a file.
import { Upload } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import { Button } from "../ui/button";

interface Props {
  label: string;
  disabled: boolean;
  onPick: (file: File) => void;
}

export function FilePicker({ label, disabled, onPick }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);

  function picked({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    const file = currentTarget.files?.[0];
    if (file) onPick(file);
    // So that the same file can be picked again once it has been put right.
    currentTarget.value = "";
  }

  return (
    <>
      <Button icon={Upload} disabled={disabled} onClick={() => input.current?.click()}>
        {label}
      </Button>
      <input ref={input} type="file" hidden onChange={picked} />
    </>
  );
}
