// The server's disk and its rolling backups, which are the owner's alone.
import "./storage.css";

import { DatabaseBackup, Download } from "lucide-preact";
import type { JSX } from "preact";

import { get, path, post, request, Unreachable } from "../api/client";
import type { Backup, Membership, Storage } from "../api/types";
import { usePolling } from "../api/use_polling";
import { useResource, useTask } from "../api/use_resource";
import { saveFile } from "../club/files";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { clock, counted, day, sentence } from "../ui/words";

const PAUSE = 10_000;
const BACKUP_TIMEOUT = 3_600_000;

function size(bytes: number): string {
  const [unit, name] = bytes >= 2 ** 30 ? [2 ** 30, "GiB"] : [2 ** 20, "MiB"];
  if (bytes < 2 ** 20) return `${Math.ceil(bytes / 2 ** 10)} KiB`;
  return `${(bytes / unit).toLocaleString("en", { maximumFractionDigits: 1 })} ${name}`;
}

function period(seconds: number): string {
  if (seconds % 3600 === 0) return counted(seconds / 3600, "hour");
  return seconds % 60 === 0 ? counted(seconds / 60, "minute") : counted(seconds, "second");
}

/** The browser keeps a long blob on disk as it comes, so the page never holds it whole. */
async function saveBackup({ name }: Backup): Promise<void> {
  const response = await request("GET", path`/storage/backups/${name}`, { endless: true });
  const file = await response.blob().catch(() => Promise.reject(new Unreachable()));
  saveFile(name, file);
}

function Backups({ storage, reload }: { storage: Storage; reload: () => void }): JSX.Element {
  const making = useTask();
  const saving = useTask();
  const failure = making.error?.message ?? storage.backup_failure;
  const make = (): Promise<unknown> =>
    post("/storage/backups", {}, { timeout: BACKUP_TIMEOUT }).finally(reload);

  const row = (backup: Backup): JSX.Element => (
    <li key={backup.name} class="row">
      <span class="grow">
        <time dateTime={backup.time}>
          {day(backup.time)}, {clock(backup.time)}
        </time>{" "}
        <span class="soft small">{size(backup.bytes)}</span>
      </span>
      <Button
        compact
        icon={Download}
        disabled={saving.busy}
        onClick={() => saving.run(() => saveBackup(backup).finally(reload))}
      >
        Download
      </Button>
    </li>
  );

  return (
    <section class="card stack tight storage">
      <h2>Backups</h2>
      <p class="soft">
        {storage.backup_seconds > 0
          ? `The server makes one every ${period(storage.backup_seconds)}, if anything has changed.`
          : "The server makes one only when you ask."}{" "}
        It keeps up to {storage.backups_kept} in <code>{storage.backup_folder}</code>. Download one
        now and then, and keep it on another machine.
      </p>
      {failure && <Notice tone="bad">No backup was made. {sentence(failure)}</Notice>}
      {saving.error && <Notice tone="bad">{sentence(saving.error.message)}</Notice>}
      {storage.backups.length === 0 ? (
        <p>There is no backup yet.</p>
      ) : (
        <ul class="plain rows">{storage.backups.map(row)}</ul>
      )}
      <div class="row">
        <Button
          kind="primary"
          icon={DatabaseBackup}
          disabled={making.busy}
          onClick={() => making.run(make)}
        >
          {making.busy ? "Backing up…" : "Back up now"}
        </Button>
        {saving.busy && <span role="status">Downloading…</span>}
      </div>
      <p class="soft small">
        A backup holds every game, photo and secret, and the owner’s token, so keep it private. To
        restore one, run <code>adjutant restore FILE --data NEW</code> and serve the new directory.
      </p>
    </section>
  );
}

function OwnersStorage(): JSX.Element {
  const resource = useResource((signal) => get<Storage>("/storage", { signal }), []);
  usePolling(resource, PAUSE);
  return (
    <Loaded resource={resource}>
      {(storage) => (
        <>
          <section class="card stack tight storage">
            <h2>Storage</h2>
            <p>
              The club’s data takes {size(storage.bytes)}, in <code>{storage.directory}</code>. Its
              disk has {size(storage.free_bytes)} free.
            </p>
          </section>
          <Backups storage={storage} reload={resource.reload} />
        </>
      )}
    </Loaded>
  );
}

export function StorageSection({ member }: { member: Membership }): JSX.Element {
  if (member.club_role === "owner") return <OwnersStorage />;
  return <p class="soft">Only the server’s owner can see its storage and download a backup.</p>;
}
