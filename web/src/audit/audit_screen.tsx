// The audit trail, and this device's own check of the log.
import "./audit.css";

import type { JSX } from "preact";

import { get, path } from "../api/client";
import type { Reply } from "../api/types";
import { useResource } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { Loaded } from "../ui/states";
import { ReceiptCard } from "./receipt_card";
import { Trail } from "./trail";

function ServerDiceCard({ game, head }: GameScreenProps): JSX.Element {
  const dice = useResource(
    (signal) => get<Reply<"getDice">>(path`/games/${game.id}/dice`, { signal }),
    [game.id, head],
  );
  return (
    <section class="card stack tight">
      <h2>The server’s dice</h2>
      <Loaded resource={dice}>
        {({ commitment, seed }) => (
          <>
            <p class="soft small">
              The server fixed its dice before the game began. Their seed is shown once the game has
              ended, and <code>adjutant verify</code> checks every roll in an archive against it.
            </p>
            <p class="field-label">SHA-256 of the seed</p>
            <pre class="hashes">{commitment || "None was recorded."}</pre>
            {seed && <p class="field-label">The seed</p>}
            {seed && <pre class="hashes">{seed}</pre>}
          </>
        )}
      </Loaded>
    </section>
  );
}

export function AuditScreen(screen: GameScreenProps): JSX.Element {
  return (
    <div class="page wide audit">
      <h1>Who did what, and when</h1>
      <div class="audit-receipt">
        <ReceiptCard {...screen} />
      </div>
      <Trail {...screen} />
      <div class="audit-dice">
        <ServerDiceCard {...screen} />
      </div>
    </div>
  );
}
