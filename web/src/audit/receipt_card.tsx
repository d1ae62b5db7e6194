// What this device found when it checked its receipt against the log.
import { Download, ShieldAlert, ShieldCheck } from "lucide-preact";
import type { JSX } from "preact";

import { useResource, useTask } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Failed, Loaded } from "../ui/states";
import { clock, counted, day } from "../ui/words";
import { checkReceipts, type Fault, type Finding, saveReceipt, takeReceipt } from "./receipts";
import { UnsavedReceipt } from "./unsaved_receipt";

const FAULTS: Record<Fault, string> = {
  unsigned: "The signature on this device’s receipt is not valid, so it proves nothing.",
  "other-key": "The log is not signed by the key that signed this device’s receipt.",
  cut: "The log is shorter than this device’s receipt says: events have been lost or removed.",
  rewritten: "The log does not start with the events on this device’s receipt: they have changed.",
};

function Verdict({ finding }: { finding: Finding | null }): JSX.Element {
  if (!finding) {
    return <p>This device has no receipt for this line yet. It is given one with each entry.</p>;
  }
  if (finding.fault) {
    return (
      <Notice tone="bad" icon={ShieldAlert}>
        <b>The receipt does not match.</b> {FAULTS[finding.fault]}
      </Notice>
    );
  }
  const added = finding.size - finding.covered;
  return (
    <Notice tone="good" icon={ShieldCheck}>
      <b>The log matches your receipt.</b> Its first {counted(finding.covered, "event")} stand
      unchanged, with {added === 0 ? "none" : added.toLocaleString("en")} added since.
    </Notice>
  );
}

function ReceiptDetails({ base, finding }: { base: string; finding: Finding }): JSX.Element {
  const { receipt, key } = finding;
  return (
    <details class="fold">
      <summary>
        Kept on {day(receipt.kept)} at {clock(receipt.kept)}
      </summary>
      <div class="stack tight">
        <pre class="hashes">{receipt.note}</pre>
        <p class="field-label">The server’s key</p>
        <pre class="hashes">{key}</pre>
        <Button compact icon={Download} onClick={() => saveReceipt(base, receipt)}>
          Save the receipt
        </Button>
      </div>
    </details>
  );
}

export function ReceiptCard({ base, head }: GameScreenProps): JSX.Element {
  const check = useResource(() => checkReceipts(base), [base, head]);
  const task = useTask();

  function renew(finding: Finding | null): void {
    const faulty = finding?.fault !== undefined;
    if (faulty && !confirm("This receipt is your evidence. Replace it with a new one?")) return;
    task.run(() => takeReceipt(base, faulty).then(check.reload));
  }

  return (
    <section class="card stack tight">
      <h2>Your receipt</h2>
      <p class="soft small">
        This device checks the server’s signature, and its proof that the log has only grown.
      </p>
      {check.error ? (
        <Failed error={check.error} retry={check.reload} />
      ) : (
        <Loaded resource={check}>
          {(finding) => (
            <>
              <Verdict finding={finding} />
              {finding && <UnsavedReceipt base={base} receipt={finding.receipt} />}
              {finding && <ReceiptDetails base={base} finding={finding} />}
              <Button disabled={task.busy} onClick={() => renew(finding)}>
                Take a receipt now
              </Button>
            </>
          )}
        </Loaded>
      )}
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
    </section>
  );
}
