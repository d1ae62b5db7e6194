// The form for any verb of any system, made from its description. The facts and the working scroll
// above; whatever the action asks for next is fixed at the foot.
import { Check, Delete } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import type { ActionRecord, ActionType, Offer } from "../../api/types";
import type { GameScreenProps } from "../../app/game_screen";
import { Entry } from "../../battle/entry";
import { actionType, unitName } from "../../battle/names";
import { Consequences } from "../../correct/change_preview";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Notice } from "../../ui/notice";
import { Loading } from "../../ui/states";
import { capital } from "../../ui/words";
import { likelyCause, possibleCauses } from "../follow_ups";
import { NoPreview } from "../no_preview";
import { type UnitOffers, useOffersFor } from "../offers";
import type { RecentInputs } from "../recent_inputs";
import {
  asStated,
  headline,
  isParty,
  phaseVerbOnTarget,
  type Stated,
  unitsNamed,
  withoutBlanks,
} from "../verbs";
import { withoutLast } from "./answers";
import { Causes } from "./cause";
import { Choices, needingWeapon, onlyWeapon, WEAPON, withoutWeapons } from "./choices";
import { DicePad } from "./dice_pad";
import { Extras } from "./extras";
import { Facts, needNotAsk } from "./facts";
import { OddsLine } from "./odds_line";
import { SavePreset } from "./presets";
import { CellPad, DecisionPad } from "./question_pad";
import "./sheet.css";
import { type Draft, type SheetRequest, useDraft } from "./use_draft";
import { VerbChips } from "./verb_chips";

interface Props {
  screen: GameScreenProps;
  request: SheetRequest;
  recentInputs: RecentInputs;
  offers?: UnitOffers;
  onClose: () => void;
  /** Called in place of `onClose` once the action is confirmed. */
  onSent?: () => void;
}

interface PartProps {
  screen: GameScreenProps;
  type: ActionType;
  draft: Draft;
}

const CAUSES_OFFERED = 3;

function likeliestVerb(
  { screen, request, recentInputs }: Props,
  offers: Offer[],
): string | undefined {
  const { unit = "", target = "" } = request.stated;
  const [best] = offers;
  if (best?.due) return best.do;
  // Where the club brings its own rules, the best guide is what these units did last.
  const last = screen.system.open_names ? recentInputs.lastVerb(unit, target) : undefined;
  // If the rules allow nothing in this phase, the players have still done what the phase is for.
  const anyway = best?.timely ? undefined : phaseVerbOnTarget(screen);
  return last ?? anyway ?? best?.do;
}

/** What was stated last time, less whatever no longer applies or is now known. */
function stillAsked(last: Stated, type: ActionType, offer: Offer | undefined): Stated {
  const asked = type.facts.filter((field) => !needNotAsk(offer, field));
  return withoutBlanks(Object.fromEntries(asked.map(({ name }) => [name, last[name] ?? ""])));
}

export function ActionSheet(props: Props): JSX.Element {
  const { screen, request, recentInputs, onClose } = props;
  const { unit = "", target = "" } = request.stated;
  const offers = useOffersFor(screen, props.offers, request.stated);
  const [chosen, choose] = useState(request.verb);
  const verb = chosen ?? (offers && likeliestVerb(props, offers));
  // Once shown, the verb stays, whatever the rules come to offer.
  useLayoutEffect(() => choose(verb), [verb]);
  // An entry that is being put right may have had its numbers typed, with no weapon.
  const [typedByHand, typeByHand] = useState(!!request.replaces && !request.stated[WEAPON]);

  const type = actionType(screen.system, verb);
  if (!type || !offers) {
    return (
      <Dialog title={unitName(screen.state, unit)} onClose={onClose}>
        <Loading />
      </Dialog>
    );
  }

  const offered = offers.find((each) => each.do === verb);
  const offer = offered && typedByHand ? withoutWeapons(offered) : offered;
  const given = verb === request.verb ? request.stated : { unit, target };
  const fresh = !request.waiting && Object.keys(given).every(isParty);
  const last = fresh ? recentInputs.lastFacts(type, given) : undefined;
  const cause = fresh ? likelyCause(recentInputs.recent, screen.state, type, unit) : undefined;
  const stated = {
    ...onlyWeapon(offer),
    ...(last && stillAsked(last, type, offer)),
    ...(cause && { because: cause.id }),
    ...given,
  };
  const named = request.waiting ? asStated(request.waiting.fields ?? {}) : { unit, target };

  return (
    <Dialog title={headline(type, named, screen.state)} onClose={onClose}>
      {target && <VerbChips screen={screen} offers={offers} verb={type.name} onVerb={choose} />}
      <Sheet
        key={`${type.name} ${String(typedByHand)}`}
        {...props}
        type={needingWeapon(type, offer)}
        onOtherWeapon={() => typeByHand(true)}
        request={{ ...request, offer, stated }}
        remembered={last !== undefined}
      />
    </Dialog>
  );
}

function Sheet(
  props: Props & { type: ActionType; remembered: boolean; onOtherWeapon: () => void },
): JSX.Element {
  const { screen, request, type, recentInputs, onClose } = props;
  const draft = useDraft(screen, request, type, recentInputs);
  const { preview, action, answers, cutOff } = draft;
  const [confirmed, setConfirmed] = useState<Stated>();
  // A form that has only just opened is not yet wrong.
  const blank =
    !preview.refusal?.problem.field &&
    type.shared &&
    Object.keys(withoutBlanks(draft.stated)).every(isParty);
  const form = {
    state: screen.state,
    stated: draft.stated,
    onChange: draft.setStated,
    refusal: blank ? undefined : preview.refusal,
  };
  const causes = request.waiting
    ? []
    : possibleCauses(recentInputs.recent, unitsNamed(type, draft.stated)).slice(0, CAUSES_OFFERED);
  const isAssumed = ({ id }: ActionRecord): boolean => id === request.stated.because;
  const answered = answers.given.length + answers.loose.length > 0;

  useEffect(() => {
    if (!confirmed || !draft.settled) return;
    setConfirmed(undefined);
    if (preview.status === "refused") return;
    draft.send(confirmed);
    (props.onSent ?? onClose)();
  });

  const overtaken = request.waiting && !request.waiting.prompt;
  useEffect(() => {
    if (overtaken && !answered) onClose();
  }, [overtaken]);

  return (
    <div class="sheet">
      <div class="sheet-scroll stack tight">
        {!request.waiting && (
          <Choices {...props} {...form} offer={request.offer} settled={answered} />
        )}
        {!request.waiting && <Facts {...props} {...form} draft={draft} />}
        <Causes {...form} causes={causes.filter(isAssumed)} />
        {cutOff ? (
          <NoPreview screen={screen} preview={preview}>
            Log it now, and give any dice later.
          </NoPreview>
        ) : (
          action && <Working {...props} draft={draft} />
        )}
        {!cutOff && <Outlook {...props} draft={draft} />}
        {!request.waiting && !request.suppose && draft.complete && !preview.refusal && (
          <SavePreset screen={screen} type={type} stated={draft.stated} />
        )}
        <Extras {...form} screen={screen} type={type} action={action} request={request}>
          <Causes {...form} causes={causes.filter((cause) => !isAssumed(cause))} />
        </Extras>
      </div>
      <div class="sheet-foot">
        {form.refusal && <Notice tone="bad">{capital(form.refusal.message)}</Notice>}
        <Pad
          {...props}
          draft={draft}
          onServerRoll={request.suppose ? undefined : () => setConfirmed({ source: "server" })}
        />
        <div class="sheet-confirm">
          {answered && (
            <Button
              repeats
              icon={Delete}
              label="Take back the last answer"
              onClick={() => draft.setAnswers(withoutLast)}
            />
          )}
          <Confirm request={request} draft={draft} onConfirm={() => setConfirmed({})} />
        </div>
      </div>
    </div>
  );
}

/** The odds of a new action, or what an earlier one would change. */
function Outlook(props: PartProps & { request: SheetRequest }): JSX.Element | null {
  const { screen, type, draft, request } = props;
  const { change, refusal } = draft.preview;
  if (request.earlier) {
    if (!change || change.action.prompt || refusal || request.suppose) return null;
    return <Consequences screen={screen} from={request.earlier.end} change={change} />;
  }
  if (request.waiting || !draft.complete || type.steps.length === 0 || type.shared) return null;
  return <OddsLine screen={screen} action={{ do: type.name, ...withoutBlanks(draft.stated) }} />;
}

function confirmLabel({ earlier, suppose }: SheetRequest, unfinished: boolean): string {
  if (suppose) return unfinished ? "Add it without the rest" : "Add it";
  if (unfinished) return "Log it now, finish later";
  return earlier ? "Insert it" : "Confirm";
}

function Confirm(props: {
  request: SheetRequest;
  draft: Draft;
  onConfirm: () => void;
}): JSX.Element {
  const { request, draft, onConfirm } = props;
  const { preview, action, cutOff, complete } = draft;
  const unfinished = !cutOff && !!action?.prompt;
  return (
    <Button
      kind={unfinished ? undefined : "primary"}
      icon={unfinished ? undefined : Check}
      disabled={!complete || preview.status === "refused"}
      onClick={onConfirm}
    >
      {confirmLabel(request, unfinished)}
    </Button>
  );
}

function Working({ screen, draft: { action } }: PartProps): JSX.Element | null {
  if (!action) return null;
  const parts = [action.calculations, action.throws, action.results, action.warnings];
  if (parts.every((part) => part.length === 0)) return null;
  return (
    <div class="sheet-working card">
      <Entry action={action} system={screen.system} state={screen.state} unsent />
      {action.duplicate_of && <Notice tone="warn">This seems to have been entered already.</Notice>}
    </div>
  );
}

function Pad(props: PartProps & { onServerRoll?: () => void }): JSX.Element | null {
  const { screen, type, draft, onServerRoll } = props;
  const { answers, setAnswers, cutOff, action } = draft;
  const onValues = (fields: Stated): void =>
    setAnswers((now) => ({ ...now, given: [...now.given, { fields }] }));
  const pad = {
    type,
    state: screen.state,
    answers,
    onFace: (face: string) => setAnswers((now) => ({ ...now, loose: [...now.loose, face] })),
    onValues,
    onValue: (field: string, value: string) => onValues({ [field]: value }),
  };

  const prompt = action?.prompt;
  if (!prompt || cutOff) return null;
  if (prompt.kind === "cell" && prompt.cell) {
    const asked = { screen, prompt, cell: prompt.cell };
    return (
      <CellPad key={prompt.field} {...asked} onSecret={action.secret ? pad.onValue : undefined} />
    );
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
