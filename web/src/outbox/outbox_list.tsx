// The entries that have not reached the server, each with its state and what can be done about it.
import { CloudOff, Send } from "lucide-preact";
import type { JSX } from "preact";

import { Refusal, Unreachable } from "../api/client";
import { useWatched } from "../api/watched";
import { hasServer } from "../app/edition";
import { offerMove } from "../moving/move_dialog";
import { trouble } from "../storage/health";
import { Button } from "../ui/button";
import { Badge, Notice } from "../ui/notice";
import { counted, sentence } from "../ui/words";
import { isDeclaration, type OutboxEntry } from "./entry";
import type { Outbox } from "./outbox";

interface Props {
  outbox: Outbox;
  onEdit?: (entry: OutboxEntry) => void;
}

const FORBIDDEN = 403;
const CONFLICT = 409;

export function EntryState({ entry, outbox }: { entry: OutboxEntry; outbox: Outbox }): JSX.Element {
  const stalled = useWatched(outbox.stalled);
  const blocked = useWatched(outbox.entries)[0]?.hold;
  if (entry.discarded) return <Badge>Discarded</Badge>;
  if (entry.hold) return <Badge tone="bad">Not accepted</Badge>;
  if (blocked) return <Badge tone="warn">Waits for an earlier entry</Badge>;
  if (stalled)
    return (
      <Badge tone="warn" icon={CloudOff}>
        Queued on this device
      </Badge>
    );
  return (
    <Badge tone="info" icon={Send}>
      Sending
    </Badge>
  );
}

/** What is wrong with the entry, if anything is, and the ways out. */
function Remedies({ entry, outbox, onEdit }: Props & { entry: OutboxEntry }): JSX.Element | null {
  const stalled = useWatched(outbox.stalled);
  const { hold } = entry;
  const discard = (
    <Button compact kind="danger" onClick={() => outbox.discard(entry)}>
      Discard
    </Button>
  );
  if (entry.discarded) {
    return (
      <div class="row">
        <Button compact onClick={() => outbox.resend(entry)}>
          Restore
        </Button>
      </div>
    );
  }
  if (stalled instanceof Refusal && !hold && outbox.entries.value[0]?.key === entry.key) {
    return (
      <>
        <Notice tone="warn">
          The server has a problem, and this will be sent again. {sentence(stalled.message)}
        </Notice>
        <div class="row">{discard}</div>
      </>
    );
  }
  if (!hold) return null;
  if (entry.route.endsWith("/answers") && hold.status === CONFLICT) {
    return (
      <>
        <Notice tone="bad">
          Someone else may have finished this action first. Discard this, and tell the umpire if
          your dice differ.
        </Notice>
        <p class="small soft">{sentence(hold.reason)}</p>
        <div class="row">{discard}</div>
      </>
    );
  }
  return (
    <>
      <Notice tone="bad">{sentence(hold.reason)}</Notice>
      <div class="row">
        <Button compact kind="primary" onClick={() => outbox.resend(entry)}>
          Try again
        </Button>
        {entry.played && hold.status === FORBIDDEN && (
          <Button
            compact
            onClick={() => outbox.resend(entry, { played: undefined, seen: undefined })}
          >
            Log it in this phase
          </Button>
        )}
        {onEdit && isDeclaration(entry) && (
          <Button compact onClick={() => onEdit(entry)}>
            Edit
          </Button>
        )}
        {discard}
      </div>
    </>
  );
}

function Items({ entries, ...props }: Props & { entries: OutboxEntry[] }): JSX.Element {
  return (
    <ol class="plain stack tight">
      {entries.map((entry) => (
        <li key={entry.key} class="stack tight">
          <p class="row spread">
            <strong>{entry.title}</strong>
            <EntryState entry={entry} outbox={props.outbox} />
          </p>
          <Remedies {...props} entry={entry} />
        </li>
      ))}
    </ol>
  );
}

function bringIntoView(element: HTMLElement | null): void {
  requestAnimationFrame(() => element?.scrollIntoView({ block: "nearest" }));
}

export function OutboxList(props: Props): JSX.Element {
  const { outbox } = props;
  const entries = useWatched(outbox.entries);
  const discarded = useWatched(outbox.all).filter((entry) => entry.discarded);
  const stalled = useWatched(outbox.stalled);
  const durable = useWatched(outbox.durable);
  // The page then says why at its top, and the list would push the units off a phone's screen.
  const cannotSave = useWatched(trouble)?.writable === false;
  const held = entries[0]?.hold !== undefined;
  // On a good connection an entry is gone in a moment, and a list would only make the page jump.
  const stuck = entries.length > 0 && (held || stalled !== undefined);
  return (
    <>
      {stuck && (
        <details
          key={held}
          class="outbox card fold"
          open={held || !durable || (stalled instanceof Refusal && !cannotSave)}
          ref={held ? bringIntoView : undefined}
        >
          <summary>
            {counted(entries.length, "entry", "entries")} not yet{" "}
            {hasServer ? "on the server" : "in the journal"}
          </summary>
          {!durable && (
            <Notice tone="warn">This browser will not store them. Keep the page open.</Notice>
          )}
          {stalled instanceof Unreachable && (
            <div class="row">
              <Button compact onClick={offerMove}>
                Has the laptop a new address?
              </Button>
            </div>
          )}
          <Items {...props} entries={entries} />
        </details>
      )}
      {discarded.length > 0 && (
        <details class="outbox card fold">
          <summary>{counted(discarded.length, "entry", "entries")} discarded</summary>
          <Items {...props} entries={discarded} />
        </details>
      )}
    </>
  );
}
