// A plain text box with numbered lines, and the mistakes in it. Tapping one goes to its line.
import type { JSX, RefObject } from "preact";
import { useRef } from "preact/hooks";

import { Refusal } from "../api/client";
import { classes } from "../ui/classes";
import { Notice } from "../ui/notice";
import { capital } from "../ui/words";

export interface Mistake {
  /** 0 if it is in no one line. */
  line: number;
  detail: string;
}

export function mistakesIn(error: Error | undefined): Mistake[] {
  if (!error) return [];
  const listed = error instanceof Refusal ? error.problem.errors : undefined;
  return listed ?? [{ line: 0, detail: error.message }];
}

interface Props {
  label: string;
  text: string;
  onChange: (text: string) => void;
  mistakes: Mistake[];
  short?: boolean;
}

function goTo({ current: box }: RefObject<HTMLTextAreaElement>, line: number): void {
  if (!box) return;
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  box.scrollTop = line * parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2;
  box.scrollLeft = 0;
}

export function TextEditor({ label, text, onChange, mistakes, short }: Props): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  const numbers = useRef<HTMLDivElement>(null);
  const bad = new Set(mistakes.map(({ line }) => line));
  return (
    <div class="stack tight">
      <div class={classes("text-editor", short && "short")}>
        <div ref={numbers} class="line-numbers" aria-hidden>
          {text.split("\n").map((_, index) => (
            <div key={index} class={bad.has(index + 1) ? "bad" : undefined}>
              {index + 1}
            </div>
          ))}
        </div>
        <textarea
          ref={box}
          aria-label={label}
          aria-invalid={mistakes.length > 0}
          value={text}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          autocorrect="off"
          onInput={(event) => onChange(event.currentTarget.value)}
          onScroll={(event) => numbers.current?.scrollTo(0, event.currentTarget.scrollTop)}
        />
      </div>
      {mistakes.length > 0 && (
        <Notice tone="bad">
          <ul class="plain mistakes">
            {mistakes.map(({ line, detail }, index) => (
              <li key={index}>
                {line > 0 && (
                  <button type="button" onClick={() => goTo(box, line)}>
                    Line {line}
                  </button>
                )}{" "}
                {/* It may start with a key, whose letter case matters. */}
                {line > 0 ? detail : capital(detail)}
              </li>
            ))}
          </ul>
        </Notice>
      )}
    </div>
  );
}
