// The tap that moves this browser to the server's new address.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { isWaiting } from "../outbox/entry";
import { Button } from "../ui/button";
import { Notice, type Tone } from "../ui/notice";
import { counted } from "../ui/words";
import { ownAddress, readAddress } from "./addresses";
import { allEntries, moveTo } from "./leave";

const WAITING =
  "Carry on in the new tab. If that does not load, check the Wi-Fi and the address, and try again.";

/** With no `address`, it asks for one. */
export function MoveForm({ address }: { address?: string }): JSX.Element {
  const [typed, setTyped] = useState(address ?? location.host);
  const [unsent, setUnsent] = useState(0);
  const [status, setStatus] = useState<{ tone: Tone; text: string }>();
  useEffect(() => {
    void allEntries().then((entries) => setUnsent(entries.filter(isWaiting).length));
  }, []);

  async function move(): Promise<void> {
    const wanted = readAddress(typed);
    if (!wanted) throw new Error("That is not an address. It is like 192.168.1.20.");
    if (wanted === ownAddress()) throw new Error("That is the old address. Give the new one.");
    setStatus({ tone: "info", text: WAITING });
    await moveTo(wanted);
    setStatus({ tone: "good", text: "This phone has moved. You can close this tab." });
  }

  function submit(event: Event): void {
    event.preventDefault();
    move().catch((thrown: unknown) => setStatus({ tone: "bad", text: (thrown as Error).message }));
  }

  if (status?.tone === "good") return <Notice tone="good">{status.text}</Notice>;
  return (
    <form class="stack" onSubmit={submit}>
      <p>
        You stay signed in
        {unsent > 0 && (
          <>
            , and bring your <strong>{counted(unsent, "unsent entry", "unsent entries")}</strong>
          </>
        )}
        .
      </p>
      {address ? (
        <p class="soft">The new address is {address}</p>
      ) : (
        <label class="field">
          <span class="field-label">New address</span>
          <input
            inputMode="url"
            autocapitalize="off"
            autocorrect="off"
            spellcheck={false}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
      )}
      <Button kind="primary" submit>
        Move this phone
      </Button>
      {status && <Notice tone={status.tone}>{status.text}</Notice>}
    </form>
  );
}
