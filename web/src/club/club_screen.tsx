import type { JSX } from "preact";

import { Empty } from "../ui/states";

/** `segments` are those of the address after #/club. */
export function ClubScreen({
  segments,
}: {
  segments: string[];
  query: URLSearchParams;
}): JSX.Element {
  return <Empty title={`${segments[0] ?? "Club"} is not built yet`} />;
}
