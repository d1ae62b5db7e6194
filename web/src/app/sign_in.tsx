// For a browser that has no token, or whose token the server no longer takes.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, Refusal, UNAUTHORIZED } from "../api/client";
import { signIn } from "../api/token";
import { useTask } from "../api/use_resource";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Masthead } from "./masthead";

const UNKNOWN = "This server does not know that token.";

async function tryToken(typed: string): Promise<void> {
  const secret = typed.replace(/.*#token=/, "").trim();
  if (!/^[!-~]+$/.test(secret)) throw new Error(UNKNOWN);
  try {
    await get("/me", { headers: { Authorization: `Bearer ${secret}` } });
  } catch (thrown) {
    throw thrown instanceof Refusal && thrown.status === UNAUTHORIZED ? new Error(UNKNOWN) : thrown;
  }
  signIn(secret);
}

export function SignIn({ lapsed = false }): JSX.Element {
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
        {lapsed && <Notice tone="warn">The server no longer knows this browser’s token.</Notice>}
        <section class="card stack tight">
          <h2>Joining a game?</h2>
          <p>Point your camera at the umpire’s QR code. You need no account.</p>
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
            <span class="field-hint">It is in the file owner.token, in the data directory.</span>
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
