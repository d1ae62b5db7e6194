// Overruling an action after it is logged, and disputing one.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { path } from "../api/client";
import type { ActionRecord } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { gameHref } from "../app/router";
import { Entry } from "../battle/entry";
import { FieldInput, plainField } from "../battle/field_input";
import { typeOf } from "../battle/names";
import { revise } from "../outbox/revise";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { counted } from "../ui/words";
import { FieldList, rulingFields, WHY } from "./sheet/field_list";
import { usePreview } from "./use_preview";
import { type Stated, withoutBlanks } from "./verbs";

interface Props {
  screen: GameScreenProps;
  action: ActionRecord;
  onClose: () => void;
}

export function OverruleDialog({ screen, action, onClose }: Props): JSX.Element {
  const { system, state } = screen;
  const [stated, setStated] = useState<Stated>({});
  const { why = "", ...set } = withoutBlanks(stated);
  const body = Object.keys(set).length > 0 ? { set, why } : undefined;
  const { change, refusal } = usePreview(screen, path`/actions/${action.id}/amend`, body);
  const type = typeOf(system, action);

  function submit(event: Event): void {
    event.preventDefault();
    if (!body) return;
    revise(screen, action, "amend", body);
    onClose();
  }

  return (
    <Dialog title="Overrule" onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <div class="card">
          <Entry action={change?.action ?? action} system={system} state={state} brief />
        </div>
        <FieldList
          fields={[...(type ? rulingFields(type, action, state) : []), WHY]}
          state={state}
          stated={stated}
          onChange={setStated}
        />
        {refusal && <Notice tone="bad">{refusal.message}</Notice>}
        {change?.action.prompt && <Notice>It will then wait: {change.action.prompt.text}.</Notice>}
        {!!change?.changed_count && (
          <Notice tone="warn">
            {counted(change.changed_count, "later action")} will come out differently.
          </Notice>
        )}
        <div class="dialog-foot">
          <Button kind="primary" submit disabled={!body || !!refusal}>
            Record the ruling
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

export function DisputeDialog({ screen, action, onClose }: Props): JSX.Element {
  const [text, setText] = useState("");
  const deciding = action.dispute !== null && !action.dispute.decision;
  const field = deciding
    ? plainField("decision", "The umpire’s decision", { required: true })
    : plainField("claim", "What is wrong with it? (optional)");

  function submit(event: Event): void {
    event.preventDefault();
    const body = text.trim() ? { [field.name]: text } : {};
    revise(screen, action, "dispute", body);
    onClose();
  }

  return (
    <Dialog title={deciding ? "Decide the dispute" : "Dispute"} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <div class="card">
          <Entry action={action} system={screen.system} state={screen.state} />
        </div>
        <FieldInput field={field} value={text} onChange={setText} />
        <p class="soft small">
          The result stands and play goes on. To see whether it mattered,{" "}
          <a href={gameHref(screen.game.id, screen.branch, "what-if", { at: action.id })}>
            try a what-if
          </a>
          .
        </p>
        <div class="dialog-foot">
          <Button kind="primary" submit>
            {deciding ? "Record the decision" : "Mark as disputed"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
