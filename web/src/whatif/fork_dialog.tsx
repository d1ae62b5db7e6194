// Starts a what-if: a list of edits, tried together on a branch of their own.
import { Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { get, newKey, path, post } from "../api/client";
import type { ActionRecord, Branch, State } from "../api/types";
import { useTask } from "../api/use_resource";
import { gameHref, navigate } from "../app/router";
import { ActionPicker } from "../correct/pickers";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { capital } from "../ui/words";
import type { ActionDialogProps } from "./action_dialog";
import { type DescribedEdit, EditForm } from "./edit_form";

const CONTINUATIONS = {
  ask: "Replay the rest, and leave missing dice to be rolled",
  simulate: "Replay the rest, and fill in missing dice",
  stop: "Stop here, to play on by hand",
};

interface ListProps {
  edits: DescribedEdit[];
  onChange: (edits: DescribedEdit[]) => void;
}

function EditList({ edits, onChange }: ListProps): JSX.Element | null {
  if (edits.length === 0) return null;
  return (
    <ol class="edits plain card" aria-label="Changes so far">
      {edits.map((edit, index) => (
        <li key={index} class="row">
          <span class="grow">{edit.text}</span>
          <Button
            compact
            kind="quiet"
            icon={X}
            label={`Remove: ${edit.text}`}
            onClick={() => onChange(edits.filter((other) => other !== edit))}
          />
        </li>
      ))}
    </ol>
  );
}

export function ForkDialog({ screen, action, state, onClose }: ActionDialogProps): JSX.Element {
  const { game, branch, base } = screen;
  const [listed, setListed] = useState<DescribedEdit[]>([]);
  // The action that the next edit is about, or none while the reader picks one.
  const [subject, setSubject] = useState<{ action: ActionRecord; state: State } | null>({
    action,
    state,
  });
  const [current, setCurrent] = useState<DescribedEdit>();
  const [title, setTitle] = useState("");
  const [continuation, setContinuation] = useState("ask");
  const task = useTask();

  const all = current ? [...listed, current] : listed;
  const body = {
    from: branch,
    ...(all.length > 0 ? { edits: all.map(({ edit }) => edit) } : { at: action.id }),
    title: title.trim() || undefined,
    stop: continuation === "stop",
    simulate: continuation === "simulate",
  };
  // Pressing again after a lost reply must not make a second branch.
  const key = useMemo(newKey, [JSON.stringify(body)]);

  async function fork(): Promise<void> {
    const headers = { "Idempotency-Key": key };
    const made = await post<Branch>(path`/games/${game.id}/branches`, body, { headers });
    navigate(gameHref(game.id, made.name, "what-if"));
  }

  function addAnother(): void {
    setListed(all);
    setCurrent(undefined);
    setSubject(null);
  }

  async function pick(next: ActionRecord): Promise<void> {
    const after = await get<State>(`${base}/state`, { query: { at: next.id } });
    setSubject({ action: next, state: after });
  }

  // Not a form: the dialog for an added action has forms of its own, and they cannot be nested.
  return (
    <Dialog title="What if…" onClose={onClose}>
      <div class="stack tight">
        <EditList edits={listed} onChange={setListed} />
        {subject ? (
          <EditForm screen={screen} {...subject} onChange={setCurrent} />
        ) : (
          <ActionPicker
            screen={screen}
            near={action}
            onPick={(next) => task.run(() => pick(next))}
          />
        )}
        {current && (
          <Button icon={Plus} onClick={addAnother}>
            And another change
          </Button>
        )}
        <label class="field">
          <span class="field-label">Then</span>
          <select
            value={continuation}
            onChange={(event) => setContinuation(event.currentTarget.value)}
          >
            {Object.entries(CONTINUATIONS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </label>
        <label class="field">
          <span class="field-label">Title (optional)</span>
          <input value={title} onInput={(event) => setTitle(event.currentTarget.value)} />
          <span class="field-hint">The game as played is not touched.</span>
        </label>
        <div class="dialog-foot fork-foot">
          {task.error && <Notice tone="bad">{capital(task.error.message)}</Notice>}
          <Button
            kind="primary"
            disabled={(all.length === 0 && !body.stop) || task.busy}
            onClick={() => task.run(fork)}
          >
            See what happens
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
