// One pack's text, checked as it is typed, with its examples and a scratch battle beside it.
import { Download, Save, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { get, path, post, Refusal, send } from "../api/client";
import type { Pack, PackCheck } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import { fileName, saveFile } from "../club/files";
import { Button, LinkButton } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm_dialog";
import { Badge, Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { counted } from "../ui/words";
import { dropDraft, keepDraft, labelIn, type PackDraft, readDraft } from "./drafts";
import { ScratchBattle } from "./scratch_battle";
import { type Mistake, mistakesIn, TextEditor } from "./text_editor";
import { usePaused } from "./use_paused";

interface Props {
  /** A saved pack's name, or the id of a draft. */
  id: string;
  onRenamed: (name: string) => void;
  onLeave: () => void;
}

const CONFLICT = 409;

function draftOf({ name, revision, text }: Pack): PackDraft {
  return { text, saved: { name, revision } };
}

function failuresOf(check: PackCheck | undefined): Mistake[] {
  return (check?.examples ?? [])
    .filter(({ passed }) => !passed)
    .map(({ name, line, message }) => ({
      line,
      detail: `The example “${name}” fails: ${message}`,
    }));
}

function Examples({ check }: { check: PackCheck }): JSX.Element {
  const passed = check.examples.filter((example) => example.passed).length;
  if (check.examples.length === 0) {
    return <Notice tone="good">No mistakes. The pack lists no examples.</Notice>;
  }
  return (
    <details class="fold">
      <summary>
        No mistakes. Examples passed: {passed} of {check.examples.length}
      </summary>
      <ul class="plain stack tight">
        {check.examples.map((example, index) => (
          <li key={index}>
            <Badge tone={example.passed ? "good" : "bad"}>
              {example.passed ? "Passes" : "Fails"}
            </Badge>{" "}
            {example.name}
          </li>
        ))}
      </ul>
    </details>
  );
}

/** Where the browser stores nothing, closing the page is the one way to lose the typing. */
function useWarningOnClose(wanted: boolean): void {
  useEffect(() => {
    const warn = (event: Event): void => event.preventDefault();
    if (wanted) addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [wanted]);
}

function Editor({ id, start, onRenamed, onLeave }: Props & { start: PackDraft }): JSX.Element {
  const [draft, setDraft] = useState(start);
  const [stored, setStored] = useState(true);
  const [discarding, setDiscarding] = useState(false);
  const task = useTask();
  const checked = usePaused(draft.text);
  const check = useResource(
    (signal) => post<PackCheck>("/pack-check", checked, { signal }),
    [checked],
  );
  const unsaved = readDraft(id) !== undefined;
  const mistakes = mistakesIn(check.error);
  useWarningOnClose(unsaved && !stored);

  function type(text: string): void {
    setDraft({ ...draft, text });
    setStored(keepDraft(id, { ...draft, text }));
  }

  /** Under another name it is a new pack, and the old one stays. */
  async function save(overwrite: boolean): Promise<void> {
    const { text, saved } = draft;
    const name = (await post<PackCheck>("/pack-check", text)).system.id;
    const query = { revision: overwrite ? undefined : saved?.revision };
    const pack = await (overwrite || name === saved?.name
      ? send<Pack>("PUT", path`/packs/${name}`, text, { query })
      : post<Pack>("/packs", text));
    // Whatever was typed while it was being saved is still to be saved.
    const now = { ...draftOf(pack), text: readDraft(id)?.text ?? text };
    dropDraft(id);
    if (now.text !== text) keepDraft(name, now);
    setDraft(now);
    if (name !== id) onRenamed(name);
  }

  function discard(): void {
    dropDraft(id);
    onLeave();
  }

  const file = `${check.value?.system.id ?? fileName(labelIn(draft.text))}.toml`;
  const refused = task.error instanceof Refusal ? task.error : undefined;
  return (
    <div class="pack-editor">
      <section class="card stack tight">
        <div class="row">
          <h2 class="grow">{labelIn(draft.text)}</h2>
          <span role="status">
            <Badge tone={unsaved ? "warn" : "good"}>
              {unsaved ? (stored ? "Not saved, but kept on this device" : "Not saved") : "Saved"}
            </Badge>
          </span>
        </div>
        <TextEditor
          label="The pack’s text"
          text={draft.text}
          onChange={type}
          mistakes={check.error ? mistakes : failuresOf(check.value)}
        />
        {check.value && !check.error && <Examples check={check.value} />}
        {task.error && unsaved && (
          <Notice tone="bad">
            It was not saved:{" "}
            {refused?.problem.errors
              ? `it had ${counted(refused.problem.errors.length, "mistake")}.`
              : task.error.message}
          </Notice>
        )}
        <div class="row">
          <Button
            kind="primary"
            icon={Save}
            disabled={!unsaved || task.busy}
            onClick={() => task.run(() => save(false))}
          >
            Save
          </Button>
          {refused?.status === CONFLICT && (
            <Button kind="danger" onClick={() => task.run(() => save(true))}>
              Replace the saved pack
            </Button>
          )}
          <Button icon={Download} onClick={() => saveFile(file, new Blob([draft.text]))}>
            Export
          </Button>
          {unsaved && (
            <Button icon={Undo2} onClick={() => setDiscarding(true)}>
              Discard
            </Button>
          )}
          <LinkButton kind="quiet" href="#/club/packs">
            All packs
          </LinkButton>
        </div>
        <p class="soft small">Saving changes new games only. Each game keeps its own copy.</p>
      </section>
      {check.value && <ScratchBattle pack={check.value} outOfDate={!!check.error} />}
      {discarding && (
        <ConfirmDialog
          title="Discard what is not saved?"
          verb="Discard it"
          onConfirm={discard}
          onClose={() => setDiscarding(false)}
        >
          What has been typed since the pack was last saved will be lost.
        </ConfirmDialog>
      )}
    </div>
  );
}

export function PackEditor(props: Props): JSX.Element {
  const { id } = props;
  const start = useResource(
    async (signal) => readDraft(id) ?? draftOf(await get<Pack>(path`/packs/${id}`, { signal })),
    [id],
  );
  return <Loaded resource={start}>{(draft) => <Editor {...props} start={draft} />}</Loaded>;
}
