// Renders its child again only when its inputs change. A step through the review renders twice, as
// the cursor moves and when its frame has loaded, and most parts need only the second.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

interface Props {
  /** All that the child and its handlers depend on. */
  inputs: readonly unknown[];
  children: JSX.Element;
}

export function Memo({ inputs, children }: Props): JSX.Element {
  return useMemo(() => children, inputs);
}
