// Where a phone that moves to this address lands. Any site can open this screen and post to it, so
// nothing is taken in until the scribe has seen what it is.
import type { JSX } from "preact";

import { useResource, useTask } from "../api/use_resource";
import { Masthead } from "../app/masthead";
import { navigate } from "../app/router";
import { isWaiting } from "../outbox/entry";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Failed } from "../ui/states";
import { capital, counted } from "../ui/words";
import { type Arrival, arrive, planArrival } from "./arrive";

function Brought({ arrival }: { arrival: Arrival }): JSX.Element {
  const { handover, name } = arrival;
  const unsent = handover.entries.filter(isWaiting);
  const task = useTask();

  async function carryOn(): Promise<void> {
    await arrive(arrival);
    navigate(handover.place.startsWith("#/") ? handover.place : "#/", { replace: true });
  }

  return (
    <section class="card stack">
      <h1>{name ? `Welcome back, ${name}` : "Welcome back"}</h1>
      {!name && (
        <Notice tone="warn">
          This phone is not signed in. Ask the umpire for a code in your own name. Your entries wait
          until then.
        </Notice>
      )}
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
      <Button kind="primary" disabled={task.busy} onClick={() => task.run(carryOn)}>
        {name && unsent.length > 0
          ? `Send ${counted(unsent.length, "entry", "entries")} and carry on`
          : "Carry on"}
      </Button>
      {unsent.length > 0 && (
        <ol class="plain rows" aria-label="Unsent entries">
          {unsent.map(({ key, title }) => (
            <li key={key}>{capital(title)}</li>
          ))}
        </ol>
      )}
    </section>
  );
}

export function ArrivalScreen({ keyId }: { keyId: string }): JSX.Element {
  const { value, error, reload } = useResource(() => planArrival(keyId), [keyId]);
  return (
    <>
      <Masthead />
      <main class="page narrow">
        {value && <Brought arrival={value} />}
        {error && <Failed error={error} retry={reload} />}
        {!value && !error && (
          <Notice>Waiting for the old tab. If this stays, switch to that tab and back.</Notice>
        )}
      </main>
    </>
  );
}
