// For a page that has lost its server, in case that is because the server's address has changed.
import type { JSX } from "preact";

import { Watched, useWatched } from "../api/watched";
import { Dialog } from "../ui/dialog";
import { MoveForm } from "./move_form";

const shown = new Watched(false);

export function offerMove(): void {
  shown.set(true);
}

export function MoveDialog(): JSX.Element | null {
  if (!useWatched(shown)) return null;
  return (
    <Dialog title="Has the laptop a new address?" onClose={() => shown.set(false)}>
      <div class="stack">
        <p>
          If only the Wi-Fi is down, close this and keep logging. If the umpire says that the
          address has changed, scan their code, or type the address here.
        </p>
        <MoveForm />
      </div>
    </Dialog>
  );
}
