// The club's rule packs: the list of them, or the editor for the one that the address names.
import "./packs.css";

import { Copy, Download, Pencil, Plus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, getAll, path, queryString, request } from "../api/client";
import type { Pack, PackSummary } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import { navigate } from "../app/router";
import { FilePicker } from "../club/file_picker";
import { download } from "../club/files";
import { Button, LinkButton } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm_dialog";
import { Badge, Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { copyOf, draftIds, dropDraft, labelIn, NEW_PACK, readDraft, startDraft } from "./drafts";
import { PackEditor } from "./pack_editor";
import { readPackFile } from "./pack_file";

function editorHref(id: string): string {
  return `#/club/packs${queryString({ pack: id })}`;
}

function PackList({ packs, reload }: { packs: PackSummary[]; reload: () => void }): JSX.Element {
  const [deleting, setDeleting] = useState<PackSummary>();
  const task = useTask();
  const names = packs.map(({ name }) => name);
  const drafts = draftIds();
  const edit = (text: string): void => navigate(editorHref(startDraft(text)));
  const copy = async (name: string): Promise<void> =>
    edit(copyOf((await get<Pack>(path`/packs/${name}`)).text, name, names));
  const save = (name: string): Promise<void> =>
    download(`${name}.toml`, path`/packs/${name}`, { format: "toml" });
  const remove = async (name: string): Promise<void> => {
    await request("DELETE", path`/packs/${name}`);
    dropDraft(name);
    reload();
  };

  return (
    <section class="card stack tight">
      <h2>Rule packs</h2>
      <p class="soft">
        A pack describes a game in one text file. Copy the one that is nearest to your game and
        change it, start a new one, or import a file from another club.
      </p>
      <ul class="plain packs">
        {drafts
          .filter((id) => !names.includes(id))
          .map((id) => (
            <li key={id} class="row">
              <b class="grow">
                {labelIn(readDraft(id)?.text ?? "")} <Badge tone="warn">Not saved</Badge>
              </b>
              <LinkButton compact icon={Pencil} href={editorHref(id)}>
                Edit
              </LinkButton>
            </li>
          ))}
        {packs.map((pack) => (
          <li key={pack.name} class="row">
            <b class="grow">
              {pack.label} {pack.shipped && <Badge>Ships with Adjutant</Badge>}
              {drafts.includes(pack.name) && <Badge tone="warn">Changes not saved</Badge>}
            </b>
            <span class="row">
              {!pack.shipped && (
                <LinkButton compact icon={Pencil} href={editorHref(pack.name)}>
                  Edit
                </LinkButton>
              )}
              <Button compact icon={Copy} onClick={() => task.run(() => copy(pack.name))}>
                Copy
              </Button>
              <Button compact icon={Download} onClick={() => task.run(() => save(pack.name))}>
                Export
              </Button>
              {!pack.shipped && (
                <Button compact icon={Trash2} label="Delete" onClick={() => setDeleting(pack)} />
              )}
            </span>
          </li>
        ))}
      </ul>
      <div class="row">
        <Button icon={Plus} onClick={() => edit(NEW_PACK)}>
          New pack
        </Button>
        <FilePicker
          label="Import a pack"
          disabled={task.busy}
          onPick={(file) => task.run(async () => edit(await readPackFile(file)))}
        />
      </div>
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
      {deleting && (
        <ConfirmDialog
          title={`Delete ${deleting.label}?`}
          verb="Delete the pack"
          onConfirm={() => remove(deleting.name)}
          onClose={() => setDeleting(undefined)}
        >
          It will not be offered for new games. Those that have begun keep their own copies.
        </ConfirmDialog>
      )}
    </section>
  );
}

function Packs(): JSX.Element {
  const packs = useResource((signal) => getAll<PackSummary>("/packs", { signal }), []);
  return (
    <Loaded resource={packs}>{(all) => <PackList packs={all} reload={packs.reload} />}</Loaded>
  );
}

export function PacksSection({ query }: { query: URLSearchParams }): JSX.Element {
  const id = query.get("pack");
  if (!id) return <Packs />;
  const moveTo = (name: string): void => navigate(editorHref(name), { replace: true });
  return (
    <PackEditor key={id} id={id} onRenamed={moveTo} onLeave={() => navigate("#/club/packs")} />
  );
}
