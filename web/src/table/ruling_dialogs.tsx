// Overruling an action after it is logged, and disputing one.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { path } from "../api/client";
import type { Play } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { gameHref } from "../app/router";
import { Entry } from "../battle/entry";
import { FieldInput, plainField } from "../battle/field_input";
import { typeOf } from "../battle/names";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { counted } from "../ui/words";
import { revise } from "./revisions";
import { FieldList, rulingFields, WHY } from "./sheet/field_list";
import { usePreview } from "./use_preview";
import { type Stated, withoutBlanks } from "./verbs";

interface Props {
  screen: GameScreenProps;
  play: Play;
  onClose: () => void;
}

export function OverruleDialog({ screen, play, onClose }: Props): JSX.Element {
  const { system, state, base } = screen;
  const [stated, setStated] = useState<Stated>({});
  const { why = "", ...set } = withoutBlanks(stated);
  const body = Object.keys(set).length > 0 ? { set, why } : undefined;
  const { change, refusal } = usePreview(base + path`/actions/${play.id}/amend`, body, state.head);
  const type = typeOf(system, play);

  function submit(event: Event): void {
    event.preventDefault();
    if (!body) return;
    revise(screen, play, "amend", "Overrule", body);
    onClose();
  }

  return (
    <Dialog title="Overrule" onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <div class="card">
          <Entry play={change?.action ?? play} system={system} state={state} brief />
        </div>
        <FieldList
          fields={[...(type ? rulingFields(type, play) : []), WHY]}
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

export function DisputeDialog({ screen, play, onClose }: Props): JSX.Element {
  const [text, setText] = useState("");
  const deciding = play.dispute !== null && !play.dispute.decision;
  const field = deciding
    ? plainField("decision", "The umpire’s decision", { required: true })
    : plainField("claim", "What is wrong with it? (optional)");

  function submit(event: Event): void {
    event.preventDefault();
    const body = text.trim() ? { [field.name]: text } : {};
    revise(screen, play, "dispute", deciding ? "Decision" : "Dispute", body);
    onClose();
  }

  return (
    <Dialog title={deciding ? "Decide the dispute" : "Dispute"} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <div class="card">
          <Entry play={play} system={screen.system} state={screen.state} />
        </div>
        <FieldInput field={field} value={text} onChange={setText} />
        <p class="soft small">
          The result stands and play goes on. To see whether it mattered,{" "}
          <a href={gameHref(screen.game.id, screen.branch, "what-if", { at: play.id })}>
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
