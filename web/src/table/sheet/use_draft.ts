// One action while it is being entered: what has been stated and tapped, and what the server makes
// of it so far. Nothing is written until the scribe confirms.
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { path } from "../../api/client";
import type { ActionType, Play, Prompt } from "../../api/types";
import type { GameScreenProps } from "../../app/game_screen";
import { described } from "../../battle/names";
import { type Errand, type OutboxEntry, THE_TURN } from "../../outbox/entry";
import type { Habits } from "../habits";
import { type Preview, usePreview } from "../use_preview";
import { headline, type Stated, unitsNamed, withoutBlanks } from "../verbs";
import { type Answers, asFields, assign, takeAnswers, withNoneLoose } from "./answers";
import { type KnownRoll, knownRolls } from "./dice_pad";

/** What a sheet is opened to do. */
export interface Order {
  verb: string;
  stated: Stated;
  /** An action that is in the journal already, and waits for answers. */
  waiting?: Play;
  /** A held entry that this one is to replace. */
  replaces?: OutboxEntry;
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
  play?: Play;
  /** While the server is out of reach: the rolls on offer, and the one that faces go to. */
  offline?: { rolls: KnownRoll[]; roll?: KnownRoll; choose: (step: string) => void };
  /** Every face tapped ahead of the server has found its roll, so that it can be sent. */
  settled: boolean;
  /** Queues it, with any last fields. */
  send: (more?: Stated) => void;
}

export function useDraft(
  screen: GameScreenProps,
  order: Order,
  type: ActionType,
  habits: Habits,
): Draft {
  const { waiting } = order;
  const [start] = useState(() =>
    takeAnswers(order.stated, (name) => !!described(type.steps, name)),
  );
  const [answers, setAnswers] = useState(start[0]);
  const [stated, setStated] = useState(start[1]);
  const [chosenStep, choose] = useState<string>();
  const [seen] = useState(screen.state.head);
  const asked = useRef<Prompt[]>([]);

  const route = waiting ? path`/actions/${waiting.id}/answers` : "/actions";
  const bodyWith = (all: Answers, more?: Stated): Stated => ({
    ...(waiting ? {} : { do: type.name }),
    ...withoutBlanks(stated),
    ...asFields(all),
    ...more,
  });
  const body = bodyWith(answers);
  const complete = !!waiting || type.facts.every(({ name, required }) => !required || body[name]);
  const untouched = waiting && Object.keys(body).length === 0;
  const asking = usePreview(
    screen.base + route,
    complete && !untouched ? body : undefined,
    screen.state.head,
  );
  const preview: Preview = untouched ? { status: "ready" } : asking;
  const play = preview.change?.action ?? waiting;
  const prompt = play?.prompt;

  const cutOff =
    preview.status === "unreachable" || (preview.status === "working" && !screen.connected);
  const rolls = knownRolls(type, [...asked.current, ...habits.lastPrompts(type, stated.unit)]);
  const roll = rolls.find(({ step }) => step === (chosenStep ?? prompt?.field)) ?? rolls[0];

  useLayoutEffect(() => {
    if (cutOff && roll && answers.loose.length > 0) setAnswers((now) => assign(now, roll.step));
    if (preview.status !== "ready" || !prompt?.pool || prompt.kind !== "dice") return;
    const { field, pool } = prompt;
    if (!asked.current.some((earlier) => earlier.field === field)) asked.current.push(prompt);
    if (answers.loose.length >= pool.dice) setAnswers((now) => assign(now, field, pool.dice));
  });

  function errand(sent: Stated): Errand {
    const concerns = waiting ? [waiting.id] : unitsNamed(type, sent);
    return {
      route,
      body: sent,
      title: waiting?.headline ?? headline(type, sent, screen.state),
      concerns: type.shared || waiting ? concerns : [...concerns, THE_TURN],
      seen,
    };
  }

  function send(more?: Stated): void {
    const sent = bodyWith(withNoneLoose(answers, prompt), more);
    if (!waiting) habits.note(type, sent, asked.current);
    if (Object.keys(sent).length > 0) screen.outbox.add(errand(sent), order.replaces);
  }

  const offline = cutOff ? { rolls, roll, choose } : undefined;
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
    play,
    offline,
    send,
  };
}
