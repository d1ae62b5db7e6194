// Spares a part of the review the redraws that cannot change it. A step draws twice, once as the
// playhead moves and again when its frame is there, and most parts need only the second.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

interface Props {
  /** All that the child and its handlers depend on. */
  until: readonly unknown[];
  children: JSX.Element;
}

export function Still({ until, children }: Props): JSX.Element {
  return useMemo(() => children, until);
}
