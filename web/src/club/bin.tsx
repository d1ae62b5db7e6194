// The games in the bin, which the owner restores or purges.
import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { getAll, path, post, request } from "../api/client";
import type { Game, Membership } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import { dayOf, describeSides } from "../games/game_row";
import { Button } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm_dialog";
import { Notice } from "../ui/notice";
import { Empty, Loaded } from "../ui/states";
import { gameTitle } from "../ui/words";

export function Bin({ member }: { member: Membership }): JSX.Element {
  const games = useResource((signal) => getAll<Game>("/bin", { signal }), []);
  const [purging, setPurging] = useState<Game>();
  const task = useTask();
  const owner = member.club_role === "owner";

  const row = (game: Game): JSX.Element => (
    <li key={game.id} class="row">
      <span class="grow">
        <b>{gameTitle(game)}</b>{" "}
        <span class="soft small">
          {[describeSides(game), dayOf(game)].filter(Boolean).join(" · ")}
        </span>
      </span>
      {owner && (
        <>
          <Button
            compact
            disabled={task.busy}
            onClick={() =>
              task.run(() => post(path`/bin/${game.id}/restore`, {}).then(games.reload))
            }
          >
            Restore
          </Button>
          <Button compact kind="danger" onClick={() => setPurging(game)}>
            Purge
          </Button>
        </>
      )}
    </li>
  );

  return (
    <>
      {!owner && <p class="soft">Only the server’s owner can restore or purge a game.</p>}
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
      <Loaded resource={games}>
        {(all) =>
          all.length === 0 ? (
            <Empty title="The bin is empty" icon={Trash2} />
          ) : (
            <ul class="plain rows card">{all.map(row)}</ul>
          )
        }
      </Loaded>
      {purging && (
        <ConfirmDialog
          title={`Purge “${gameTitle(purging)}”?`}
          verb="Yes, erase it for good"
          onConfirm={() => request("DELETE", path`/bin/${purging.id}`).then(games.reload)}
          onClose={() => setPurging(undefined)}
        >
          Every roll, what-if and photo of it is erased from the disk. The server’s own backups are
          replaced too. Only one that you have downloaded, or an export, could bring it back.
        </ConfirmDialog>
      )}
    </>
  );
}
