// The entries that have not reached the server, each with its state and what can be done about it.
import { CloudOff, GitMerge, Send, Undo2 } from "lucide-preact";
import type { JSX } from "preact";

import { useWatched } from "../api/watched";
import { Button } from "../ui/button";
import { Badge, Notice } from "../ui/notice";
import { capital, counted } from "../ui/words";
import type { Hold, OutboxEntry } from "./entry";
import type { Outbox } from "./outbox";

interface Props {
  outbox: Outbox;
  onEdit?: (entry: OutboxEntry) => void;
}

/** Whether it is a new action, as opposed to a change to an old one. */
export function isDeclaration(entry: OutboxEntry): boolean {
  return entry.route === "/actions";
}

export function EntryState({ entry, outbox }: { entry: OutboxEntry; outbox: Outbox }): JSX.Element {
  const stalled = useWatched(outbox.stalled);
  const blocked = useWatched(outbox.entries)[0]?.hold;
  if (entry.hold?.kind === "conflict")
    return (
      <Badge tone="bad" icon={GitMerge}>
        Conflict
      </Badge>
    );
  if (entry.hold) return <Badge tone="bad">Not accepted</Badge>;
  if (entry.undone) return <Badge icon={Undo2}>To be undone</Badge>;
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

function Explanation({ hold }: { hold: Hold }): JSX.Element {
  if (hold.kind === "refused") return <Notice tone="bad">{capital(hold.reason)}</Notice>;
  return (
    <Notice tone="bad" icon={GitMerge}>
      <p>While you were entering this:</p>
      <ul class="clashes">
        {hold.clashes.map((clash, index) => (
          <li key={index}>{clash}</li>
        ))}
      </ul>
      <p>If that is the same thing, discard yours. If both happened, send it.</p>
    </Notice>
  );
}

function Item({ entry, outbox, onEdit }: Props & { entry: OutboxEntry }): JSX.Element {
  const { hold } = entry;
  return (
    <li class="stack tight">
      <p class="row spread">
        <strong>{entry.title}</strong>
        <EntryState entry={entry} outbox={outbox} />
      </p>
      {hold && <Explanation hold={hold} />}
      {hold && (
        <div class="row">
          <Button compact kind="primary" onClick={() => outbox.insist(entry)}>
            {hold.kind === "conflict" ? "Send mine too" : "Try again"}
          </Button>
          {onEdit && isDeclaration(entry) && (
            <Button compact onClick={() => onEdit(entry)}>
              Edit
            </Button>
          )}
          <Button compact kind="danger" onClick={() => outbox.discard(entry)}>
            Discard mine
          </Button>
        </div>
      )}
    </li>
  );
}

function bringIntoView(element: HTMLElement | null): void {
  requestAnimationFrame(() => element?.scrollIntoView({ block: "nearest" }));
}

export function OutboxList({ outbox, onEdit }: Props): JSX.Element | null {
  const entries = useWatched(outbox.entries);
  const stalled = useWatched(outbox.stalled);
  const durable = useWatched(outbox.durable);
  const held = entries[0]?.hold !== undefined;
  // On a good connection an entry is gone in a moment, and a list would only make the page jump.
  if (entries.length === 0 || !(stalled || held)) return null;
  return (
    <details
      key={held}
      class="outbox card fold"
      open={held || !durable}
      ref={held ? bringIntoView : undefined}
    >
      <summary>{counted(entries.length, "entry", "entries")} not yet on the server</summary>
      {!durable && (
        <Notice tone="warn">This browser will not store them. Keep the page open.</Notice>
      )}
      <ol class="plain stack tight">
        {entries.map((entry) => (
          <Item key={entry.key} entry={entry} outbox={outbox} onEdit={onEdit} />
        ))}
      </ol>
    </details>
  );
}
