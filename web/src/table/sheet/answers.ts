// What a scribe has answered so far in one action, in order, so that the last can be taken back.
import type { Prompt } from "../../api/types";
import type { Stated } from "../verbs";

/** Faces for a step, as notation writes them; or fields: a count, symbols or a decision. */
export type Answer = { step: string; faces: string[] } | { fields: Stated };

export interface Answers {
  given: Answer[];
  /** Faces tapped towards a roll that is not yet complete, or not yet asked for. */
  loose: string[];
}

export function facesOf({ given }: Answers, step: string): string[] {
  return given.flatMap((answer) => ("step" in answer && answer.step === step ? answer.faces : []));
}

/** Hands the first `count` loose faces to a step. */
export function assign({ given, loose }: Answers, step: string, count = loose.length): Answers {
  if (loose.length === 0) return { given, loose };
  return { given: [...given, { step, faces: loose.slice(0, count) }], loose: loose.slice(count) };
}

/** Loose faces go to the roll that is asked for, or else to the last, where they will be struck. */
export function withNoneLoose(answers: Answers, prompt: Prompt | null | undefined): Answers {
  const steps = answers.given.flatMap((answer) => ("step" in answer ? [answer.step] : []));
  const step = prompt?.kind === "dice" ? prompt.field : steps.at(-1);
  return step === undefined ? answers : assign(answers, step);
}

export function withoutLast({ given, loose }: Answers): Answers {
  if (loose.length > 0) return { given, loose: loose.slice(0, -1) };
  const last = given.at(-1);
  const rest = last && "step" in last ? last.faces.slice(0, -1) : [];
  return { given: given.slice(0, -1), loose: rest };
}

export function asFields(answers: Answers): Stated {
  const entries = answers.given.flatMap((answer): [string, string][] =>
    "step" in answer
      ? [[answer.step, facesOf(answers, answer.step).join(",")]]
      : Object.entries(answer.fields),
  );
  return Object.fromEntries(entries);
}

/** Sorts a line's fields back into answers, and the rest. */
export function takeAnswers(stated: Stated, isStep: (name: string) => boolean): [Answers, Stated] {
  const given: Answer[] = [];
  const rest: Stated = {};
  for (const [name, value] of Object.entries(stated)) {
    const [step = "", part] = name.split(".");
    const last = given.at(-1);
    if (!isStep(step) || part === "source" || part === "by") rest[name] = value;
    else if (part === undefined) given.push({ step, faces: value.split(",") });
    // The parts of one count are taken back together.
    else if (last && "fields" in last && Object.keys(last.fields)[0]?.startsWith(`${step}.`))
      last.fields[name] = value;
    else given.push({ fields: { [name]: value } });
  }
  return [{ given, loose: [] }, rest];
}
