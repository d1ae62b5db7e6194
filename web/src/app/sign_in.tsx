// For a browser that has no token, or whose token the server no longer takes.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { get, Refusal, UNAUTHORIZED } from "../api/client";
import { gameIn, keepGuestPass, signIn } from "../api/token";
import { useTask } from "../api/use_resource";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Masthead } from "./masthead";
import { rememberPlace } from "./wanted_place";

const UNKNOWN = "This server does not know that token.";

async function tryToken(typed: string): Promise<void> {
  const secret = typed.replace(/.*#token=/, "").trim();
  if (!/^[!-~]+$/.test(secret)) throw new Error(UNKNOWN);
  try {
    await get("/me", { headers: { Authorization: `Bearer ${secret}` } });
  } catch (thrown) {
    throw thrown instanceof Refusal && thrown.status === UNAUTHORIZED ? new Error(UNKNOWN) : thrown;
  }
  // A guest's pass that has been revoked would otherwise still be used for its game.
  const game = gameIn(location.hash);
  if (game) keepGuestPass(game);
  signIn(secret);
}

/** `reason` says why the token that it has will not do. */
export function SignIn({ reason }: { reason?: string }): JSX.Element {
  useEffect(rememberPlace);
  const [typed, setTyped] = useState("");
  const task = useTask();

  function submit(event: Event): void {
    event.preventDefault();
    task.run(() => tryToken(typed));
  }

  return (
    <>
      <Masthead />
      <main class="page narrow stack">
        <h1>The club’s campaign journal</h1>
        {reason && <Notice tone="warn">{reason}</Notice>}
        <section class="card stack tight">
          <h2>Joining the club, or a game?</h2>
          <p>Point your camera at a deputy’s or the umpire’s QR code. You need no password.</p>
        </section>
        <form class="card stack" onSubmit={submit}>
          <h2>Running the server?</h2>
          <label class="field">
            <span class="field-label">Owner’s token</span>
            <input
              type="password"
              autocomplete="current-password"
              required
              value={typed}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
            <span class="field-hint">
              Or open the link that the server printed as it started. The token is in the file
              owner.token, in the data directory.
            </span>
          </label>
          {task.error && <Notice tone="bad">{task.error.message}</Notice>}
          <Button kind="primary" submit disabled={task.busy}>
            Sign in
          </Button>
        </form>
      </main>
    </>
  );
}
