// The form for any verb of any system, made from its description. The facts and the working scroll
// above; whatever the action asks for next stays under the thumb.
import { Check, CloudOff, Delete } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { ActionType } from "../../api/types";
import type { GameScreenProps } from "../../app/game_screen";
import { Entry } from "../../battle/entry";
import { actionType } from "../../battle/names";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Notice } from "../../ui/notice";
import { capital } from "../../ui/words";
import type { Habits } from "../habits";
import {
  asStated,
  factsInBrief,
  headline,
  isParty,
  pairVerbs,
  type Stated,
  withoutBlanks,
} from "../verbs";
import { withoutLast } from "./answers";
import { DicePad, OfflinePad } from "./dice_pad";
import { Extras } from "./extras";
import { FieldList } from "./field_list";
import { OddsLine } from "./odds_line";
import { CellPad, DecisionPad } from "./question_pad";
import "./sheet.css";
import { type Draft, type Order, useDraft } from "./use_draft";

interface Props {
  screen: GameScreenProps;
  order: Order;
  habits: Habits;
  onClose: () => void;
}

interface PartProps {
  screen: GameScreenProps;
  type: ActionType;
  draft: Draft;
}

export function ActionSheet(props: Props): JSX.Element | null {
  const { screen, order, habits, onClose } = props;
  const [verb, setVerb] = useState(order.verb);
  const type = actionType(screen.system, verb);
  if (!type) return null;

  const { unit = "", target = "" } = order.stated;
  const given = verb === order.verb ? order.stated : { unit, target };
  const fresh = !order.waiting && Object.keys(given).every(isParty);
  const last = fresh ? habits.lastFacts(type, given) : undefined;
  const title = headline(
    type,
    order.waiting ? asStated(order.waiting.fields ?? {}) : { unit, target },
    screen.state,
  );
  const verbs = target && !order.waiting ? pairVerbs(screen) : [];

  return (
    <Dialog title={title} onClose={onClose}>
      {verbs.length > 1 && (
        <div class="sheet-verbs chips" role="group" aria-label="Action">
          {verbs.map(({ name, label }) => (
            <button
              key={name}
              type="button"
              class="chip"
              aria-pressed={name === verb}
              onClick={() => setVerb(name)}
            >
              {label}
            </button>
          ))}
        </div>
      )}
      <Sheet
        key={verb}
        {...props}
        type={type}
        order={{ ...order, stated: { ...last, ...given } }}
        remembered={last !== undefined}
      />
    </Dialog>
  );
}

function Sheet(props: Props & { type: ActionType; remembered: boolean }): JSX.Element {
  const { screen, order, type, habits, onClose } = props;
  const draft = useDraft(screen, order, type, habits);
  const { preview, play, answers, offline } = draft;
  const [confirmed, setConfirmed] = useState<Stated>();
  const form = {
    state: screen.state,
    stated: draft.stated,
    onChange: draft.setStated,
    refusal: preview.refusal,
  };
  const answered = answers.given.length + answers.loose.length > 0;

  useEffect(() => {
    if (!confirmed || !draft.settled) return;
    setConfirmed(undefined);
    if (preview.status === "refused") return;
    draft.send(confirmed);
    onClose();
  });

  const overtaken = order.waiting && !order.waiting.prompt;
  useEffect(() => {
    if (overtaken && !answered) onClose();
  }, [overtaken]);

  return (
    <div class="sheet">
      <div class="sheet-scroll stack tight">
        {!order.waiting && <Facts {...props} draft={draft} />}
        {offline ? (
          <Notice tone="warn" icon={CloudOff}>
            No connection. Carry on: this is kept here, and worked out when the server is back.
          </Notice>
        ) : (
          play && <Working {...props} draft={draft} />
        )}
        {!offline && !order.waiting && draft.complete && type.steps.length > 0 && !type.shared && (
          <OddsLine screen={screen} action={{ do: type.name, ...withoutBlanks(draft.stated) }} />
        )}
        <Extras {...form} screen={screen} type={type} play={play} declared={!!order.waiting} />
      </div>
      <div class="sheet-foot">
        {preview.refusal && <Notice tone="bad">{capital(preview.refusal.message)}</Notice>}
        <Pad {...props} draft={draft} onServerRoll={() => setConfirmed({ source: "server" })} />
        <div class="sheet-confirm">
          {answered && (
            <Button
              icon={Delete}
              label="Take back the last answer"
              onClick={() => draft.setAnswers(withoutLast)}
            />
          )}
          <Confirm draft={draft} onConfirm={() => setConfirmed({})} />
        </div>
      </div>
    </div>
  );
}

function Confirm({ draft, onConfirm }: { draft: Draft; onConfirm: () => void }): JSX.Element {
  const { preview, play, offline, complete } = draft;
  const unfinished = !offline && !!play?.prompt;
  return (
    <Button
      kind={unfinished ? undefined : "primary"}
      icon={unfinished ? undefined : Check}
      disabled={!complete || preview.status === "refused"}
      onClick={onConfirm}
    >
      {unfinished ? "Log it now, finish later" : "Confirm"}
    </Button>
  );
}

function Facts(props: PartProps & { order: Order; remembered: boolean }): JSX.Element | null {
  const { screen, type, draft, order, remembered } = props;
  const fields = type.facts.filter(({ name }) => !isParty(name) || !order.stated[name]);
  const [startsOpen] = useState(!draft.complete || !remembered);
  if (fields.length === 0) return null;

  const list = (
    <FieldList
      fields={fields}
      state={screen.state}
      stated={draft.stated}
      onChange={draft.setStated}
    />
  );
  if (type.steps.length === 0 || type.shared) return list;
  // Once the dice are falling, the sum and the result matter more.
  const rolling = draft.answers.given.length + draft.answers.loose.length > 0;
  const brief = factsInBrief(type, draft.stated);
  return (
    <details class="fold facts" open={(startsOpen && !rolling) || !!order.replaces}>
      <summary>
        {remembered && brief ? "Facts, from last time" : "Facts"}
        {brief && <span class="facts-brief">: {brief}</span>}
      </summary>
      {list}
    </details>
  );
}

function Working({ screen, draft: { play } }: PartProps): JSX.Element | null {
  if (!play) return null;
  const parts = [play.calculations, play.throws, play.results, play.warnings];
  if (parts.every((part) => part.length === 0)) return null;
  return (
    <div class="sheet-working card">
      <Entry play={play} system={screen.system} unsent />
    </div>
  );
}

function Pad(props: PartProps & { onServerRoll: () => void }): JSX.Element | null {
  const { screen, type, draft, onServerRoll } = props;
  const { answers, setAnswers, offline, play } = draft;
  const pad = {
    type,
    answers,
    onFace: (face: number) => setAnswers((now) => ({ ...now, loose: [...now.loose, face] })),
    onValue: (field: string, value: string) =>
      setAnswers((now) => ({ ...now, given: [...now.given, { field, value }] })),
  };

  if (offline) {
    const { roll, rolls, choose } = offline;
    return roll && !type.shared ? (
      <OfflinePad {...pad} rolls={rolls} roll={roll} onRoll={choose} />
    ) : null;
  }
  const prompt = play?.prompt;
  if (!prompt) return null;
  if (prompt.kind === "cell" && prompt.cell) {
    return <CellPad key={prompt.field} screen={screen} prompt={prompt} cell={prompt.cell} />;
  }
  if (prompt.kind === "dice" && prompt.pool) {
    return (
      <DicePad
        key={prompt.field}
        {...pad}
        prompt={prompt}
        pool={prompt.pool}
        current={draft.preview.status === "ready"}
        onServerRoll={onServerRoll}
      />
    );
  }
  return <DecisionPad key={prompt.field} {...pad} screen={screen} prompt={prompt} />;
}
