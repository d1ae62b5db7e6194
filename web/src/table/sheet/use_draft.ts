// One action while it is being entered: what has been stated and tapped, and what the rules make
// of it so far. Nothing is written until the scribe confirms.
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { path } from "../../api/client";
import type { Action, ActionRecord, ActionType, Offer, State } from "../../api/types";
import type { GameScreenProps } from "../../app/game_screen";
import { described } from "../../battle/names";
import type { Place } from "../../correct/place";
import { type OutboxEntry, placeQuery, playedNow, type When } from "../../outbox/entry";
import type { RecentInputs } from "../recent_inputs";
import { type Preview, usePreview } from "../use_preview";
import { asStated, headline, PRESET, type Stated, withoutBlanks } from "../verbs";
import { type Answers, asFields, assign, takeAnswers, withNoneLoose } from "./answers";

/** What a sheet is opened to do. */
export interface SheetRequest {
  /** Without one, it is the best that the rules offer the unit against its target. */
  verb?: string;
  stated: Stated;
  /** What the rules say of this verb for these units. */
  offer?: Offer;
  /** An action that is in the journal already, and waits for answers. */
  waiting?: ActionRecord;
  /** A held entry that this one is to replace. */
  replaces?: OutboxEntry;
  /** For an action that goes before others: where, and how the battle stands after them all. */
  earlier?: { place: Place; end: State };
  /** Takes the action for a what-if, in which case nothing is written. */
  suppose?: (action: Action, title: string) => void;
}

export interface Draft {
  stated: Stated;
  setStated: (stated: Stated) => void;
  answers: Answers;
  setAnswers: (change: (answers: Answers) => Answers) => void;
  /** Whether every fact that must be stated is. */
  complete: boolean;
  preview: Preview;
  /** The action as it would stand. */
  action?: ActionRecord;
  /** Neither the engine nor the server can work it out just now, so nothing can ask for dice. */
  cutOff: boolean;
  /** True once every tapped face has been assigned to a roll, so that it can be sent. */
  settled: boolean;
  /** Queues it, with any last fields. */
  send: (more?: Stated) => void;
}

export function useDraft(
  screen: GameScreenProps,
  request: SheetRequest,
  type: ActionType,
  recentInputs: RecentInputs,
): Draft {
  const { waiting, earlier, suppose } = request;
  const [start] = useState(() =>
    takeAnswers(request.stated, (name) => !!described(type.steps, name)),
  );
  const [answers, setAnswers] = useState(start[0]);
  const [typed, setStated] = useState(start[1]);
  // Its cause may reach the server, and so get an id, while the form is open.
  const cause = typed.because && screen.outbox.idOf(typed.because);
  const stated = cause ? { ...typed, because: cause } : typed;
  // It was played when its form was opened, even if another scribe moves play on meanwhile.
  const opened = useRef<When>();
  if (!opened.current || opened.current.follows) opened.current = playedNow(screen);
  const { played, follows } = request.replaces ?? opened.current;
  const when = waiting || earlier ? { place: earlier?.place } : { played, follows };

  // The rules recall other known facts themselves, so a later correction to them carries through.
  const known = Object.entries(asStated(request.offer?.known ?? {})).filter(([name]) =>
    type.facts.some((fact) => fact.name === name && fact.required),
  );
  const route = waiting ? path`/actions/${waiting.id}/answers` : "/actions";
  const bodyWith = (all: Answers, more?: Stated): Stated => ({
    ...(waiting ? {} : { do: type.name }),
    ...Object.fromEntries(known),
    ...withoutBlanks(stated),
    ...asFields(all),
    ...more,
  });
  const body = bodyWith(answers);
  const complete =
    !!waiting ||
    type.facts.every(
      ({ name, kind, required }) => !required || body[name] || (kind !== "unit" && body[PRESET]),
    );
  const untouched = waiting && Object.keys(body).length === 0;
  const query = { ...placeQuery(when), suppose: suppose && true };
  const asking = usePreview(screen, route, complete && !untouched ? body : undefined, query);
  const preview: Preview = untouched ? { status: "ready" } : asking;
  const action = preview.change?.action ?? waiting;
  const prompt = action?.prompt;

  const cutOff =
    preview.status === "failed" ||
    (preview.status === "working" && !screen.connected && !screen.local);

  useLayoutEffect(() => {
    if (preview.status !== "ready" || !prompt?.pool || prompt.kind !== "dice") return;
    const { field, pool } = prompt;
    if (answers.loose.length >= pool.dice) setAnswers((now) => assign(now, field, pool.dice));
  });

  function send(more?: Stated): void {
    const sent = bodyWith(withNoneLoose(answers, prompt), more);
    const title = waiting?.headline ?? headline(type, sent, screen.state);
    if (suppose) {
      suppose({ ...sent, do: type.name }, title);
      return;
    }
    if (!waiting) recentInputs.note(type, sent);
    if (Object.keys(sent).length === 0) return;
    screen.outbox.add({ route, body: sent, title, ...when }, request.replaces);
  }

  const sorting =
    preview.status === "ready" && answers.loose.length >= (prompt?.pool?.dice ?? Infinity);
  const settled = cutOff || (preview.status !== "working" && !sorting);
  return {
    settled,
    stated,
    setStated,
    answers,
    setAnswers,
    complete,
    preview,
    action,
    cutOff,
    send,
  };
}
