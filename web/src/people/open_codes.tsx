// The invitations that still work, each of which can be revoked.
import type { JSX } from "preact";

import { path, request } from "../api/client";
import { useTask } from "../api/use_resource";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { clock, day } from "../ui/words";

interface Props {
  /** That of the list. */
  route: string;
  codes: { id: string; created: string; label: string }[];
  onRevoked: () => void;
}

export function OpenCodes({ route, codes, onRevoked }: Props): JSX.Element | null {
  const task = useTask();
  if (codes.length === 0) return null;
  return (
    <section class="stack tight">
      <h2 class="ruled">Codes that still work</h2>
      <ul class="plain rows">
        {codes.map(({ id, created, label }) => (
          <li key={id} class="row">
            <span class="grow">
              {label}{" "}
              <span class="soft small">
                made {day(created)}, {clock(created)}
              </span>
            </span>
            <Button
              compact
              disabled={task.busy}
              onClick={() =>
                task.run(() => request("DELETE", route + path`/${id}`).finally(onRevoked))
              }
            >
              Revoke
            </Button>
          </li>
        ))}
      </ul>
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
    </section>
  );
}
