// Choosing a game for the club's site.
import type { JSX } from "preact";

import { get, path, request } from "../api/client";
import type { Game, Published } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import { Notice } from "../ui/notice";

export function Publish({ game }: { game: Game }): JSX.Element {
  const route = path`/games/${game.id}/published`;
  const chosen = useResource((signal) => get<Published>(route, { signal }), [route]);
  const task = useTask();
  const error = task.error ?? chosen.error;
  return (
    <>
      <label class="check">
        <input
          type="checkbox"
          checked={chosen.value?.published ?? false}
          disabled={chosen.loading || task.busy}
          onChange={({ currentTarget: { checked } }) =>
            task.run(() => request(checked ? "PUT" : "DELETE", route).then(chosen.reload))
          }
        />
        <span>Publish on the club’s site</span>
      </label>
      {error && <Notice tone="bad">{error.message}</Notice>}
    </>
  );
}
