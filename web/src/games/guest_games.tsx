// The games that this device has joined as a guest.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { path } from "../api/client";
import { guestPasses, keepGuestPass } from "../api/token";
import { useWatched } from "../api/watched";
import { forgetKept } from "../offline/kept";
import { Button } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm_dialog";
import { gameTitle } from "../ui/words";

export function GuestGames(): JSX.Element | null {
  const passes = Object.entries(useWatched(guestPasses)).reverse();
  const [leaving, setLeaving] = useState<string>();
  if (passes.length === 0) return null;
  return (
    <section class="card stack tight">
      <h2>Where you are a guest</h2>
      <ul class="plain rows">
        {passes.map(([game, pass]) => (
          <li key={game} class="row">
            <span class="grow">
              <a href={path`#/games/${game}`}>{gameTitle(pass)}</a>{" "}
              <span class="soft">as {pass.name}</span>
            </span>
            <Button compact onClick={() => setLeaving(game)}>
              Forget
            </Button>
          </li>
        ))}
      </ul>
      {leaving && (
        <ConfirmDialog
          title="Forget this game?"
          verb="Yes, forget it"
          onConfirm={() => {
            forgetKept();
            keepGuestPass(leaving);
          }}
          onClose={() => setLeaving(undefined)}
        >
          To come back as its guest you will need a new code from its umpire.
        </ConfirmDialog>
      )}
    </section>
  );
}
