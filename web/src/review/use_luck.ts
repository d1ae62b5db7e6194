// A branch's luck, which is fetched again far less often than the branch changes.
import { useLayoutEffect, useState } from "preact/hooks";

import { get, lastReceipt } from "../api/client";
import type { Luck } from "../api/types";
import { type Resource, useResource } from "../api/use_resource";
import { useWatched } from "../api/watched";
import { hasServer } from "../app/edition";
import type { GameScreenProps } from "../app/game_screen";

/** How long other people's entries may go uncounted, in milliseconds. */
const CATCH_UP_AFTER = 30_000;

export interface KeptLuck extends Resource<Luck> {
  /** The branch has changed since it was asked for. */
  behind: boolean;
}

/** A new turn, the end of the battle and this device's own changes are counted at once. */
export function useLuck({ base, head, state }: GameScreenProps): KeptLuck {
  const receipt = useWatched(lastReceipt);
  const ownChange = hasServer ? receipt : head;
  const [askedAt, setAskedAt] = useState(head);
  const luck = useResource(
    (signal) => {
      setAskedAt(head);
      return get<Luck>(`${base}/luck`, { signal });
    },
    [base, state.turn, !state.result, ownChange],
  );
  const behind = askedAt !== head && !luck.loading;
  useLayoutEffect(() => {
    if (!behind) return undefined;
    const timer = setInterval(() => document.hidden || luck.reload(), CATCH_UP_AFTER);
    return () => clearInterval(timer);
  }, [behind]);
  return { ...luck, behind };
}
