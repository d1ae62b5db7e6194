// One change to a recorded action, previewed while it is filled in and sent through the outbox.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

import { path } from "../api/client";
import type { ActionRecord, Fields } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { FieldInput, plainField } from "../battle/field_input";
import { revise } from "../outbox/revise";
import { NoPreview } from "../table/no_preview";
import { usePreview } from "../table/use_preview";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Loading } from "../ui/states";
import { capital } from "../ui/words";
import { ChangePreview } from "./change_preview";

export interface CorrectionProps {
  screen: GameScreenProps;
  action: ActionRecord;
  onClose: () => void;
}

interface Props extends CorrectionProps {
  command: "amend" | "move" | "restore";
  /** Undefined until there is something to change. */
  body: Fields | { set: Fields } | undefined;
  /** The button's words. */
  confirm: string;
  children?: ComponentChildren;
}

const REASON = plainField("why", "Reason, for the audit trail (optional)");

export function CorrectionForm(props: Props): JSX.Element {
  const { screen, action, command, body, confirm, onClose } = props;
  const [why, setWhy] = useState("");
  const preview = usePreview(screen, path`/actions/${action.id}/${command}`, body);
  const { status, change, refusal } = preview;
  const ready = status === "ready" || status === "failed";

  function submit(event: Event): void {
    event.preventDefault();
    if (!body || !ready) return;
    revise(screen, action, command, why.trim() ? { ...body, why } : body);
    onClose();
  }

  return (
    <form class="stack tight" onSubmit={submit}>
      {props.children}
      {refusal && <Notice tone="bad">{capital(refusal.message)}</Notice>}
      {status === "working" && !change && <Loading />}
      {status === "failed" ? (
        <NoPreview screen={screen} preview={preview}>
          The correction can be made without a preview.
        </NoPreview>
      ) : (
        change && !refusal && <ChangePreview screen={screen} from={screen.state} change={change} />
      )}
      {body && (
        <>
          <FieldInput field={REASON} value={why} onChange={setWhy} />
          <div class="dialog-foot">
            <Button kind="primary" submit disabled={!ready}>
              {confirm}
            </Button>
          </div>
        </>
      )}
    </form>
  );
}
