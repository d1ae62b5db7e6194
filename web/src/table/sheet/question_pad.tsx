// Takes what an action waits for when it is not dice: a decision, or a missing chart cell.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { ActionType, Cell, Field, Prompt } from "../../api/types";
import type { GameScreenProps } from "../../app/game_screen";
import { FieldInput, plainField } from "../../battle/field_input";
import { described, nameOf } from "../../battle/names";
import { playedNow } from "../../outbox/entry";
import { Button } from "../../ui/button";
import { capital, humanize } from "../../ui/words";
import { usePreview } from "../use_preview";
import { Keypad } from "./keypad";

interface Props {
  screen: GameScreenProps;
  prompt: Prompt;
}

const MADE_UP = plainField("made-up", "I made it up: it is not from a printed chart", {
  kind: "flag",
  default: "no",
});

export function DecisionPad(
  props: Props & { type: ActionType; onValue: (field: string, value: string) => void },
): JSX.Element {
  const { screen, type, prompt, onValue } = props;
  const [typed, setTyped] = useState("");
  const field: Field =
    described(type.decisions, prompt.field) ?? plainField(prompt.field, prompt.text);
  const choices = prompt.choices ?? [];

  function submit(event: Event): void {
    event.preventDefault();
    if (typed) onValue(prompt.field, typed);
  }

  const question = (
    <p class="pad-ask" role="status">
      <strong>{prompt.text}</strong>
    </p>
  );
  const [lowest = 0] = choices.map(Number);
  if (choices.length > 0 && choices.every((choice, at) => choice === String(lowest + at))) {
    return (
      <div class="pad">
        {question}
        <Keypad
          label={prompt.text}
          lowest={lowest}
          highest={lowest + choices.length - 1}
          around={prompt.field.endsWith(".criticals") ? 0 : undefined}
          onKey={(value) => onValue(prompt.field, String(value))}
        />
      </div>
    );
  }
  if (choices.length === 0) {
    return (
      <form class="pad" onSubmit={submit}>
        <FieldInput
          field={{ ...field, label: prompt.text, required: true }}
          state={screen.state}
          value={typed}
          onChange={setTyped}
        />
        <Button submit>Enter</Button>
      </form>
    );
  }
  return (
    <div class="pad">
      {question}
      <div class="choices" role="group" aria-label={prompt.text}>
        {choices.map((choice) => (
          <Button key={choice} onClick={() => onValue(prompt.field, choice)}>
            {nameOf(screen.state, choice) ?? humanize(choice)}
          </Button>
        ))}
      </div>
    </div>
  );
}

interface CellProps extends Props {
  cell: Cell;
  /** For a secret action, which takes the cell as an answer so that nobody else sees it. */
  onSecret?: (field: string, value: string) => void;
}

/** The cell is entered as an action of its own, which outlasts the one that asked for it. */
export function CellPad({ screen, prompt, cell, onSecret }: CellProps): JSX.Element {
  const { system, outbox } = screen;
  const [value, setValue] = useState("");
  const [madeUp, setMadeUp] = useState("no");
  const [sent, setSent] = useState(false);
  const chart = system.charts.find(({ name }) => name === cell.chart);
  const where = [cell.row, cell.column].filter(Boolean).join(", ");
  const body = {
    do: "chart",
    name: cell.chart,
    row: cell.row,
    ...(cell.column ? { column: cell.column } : {}),
    value,
    ...(madeUp === "yes" ? { "made-up": madeUp } : {}),
  };
  const preview = usePreview(screen, "/actions", value && !sent ? body : undefined);
  // Its examples are left out below: a hint could be taken for the published value.
  const field = chart?.value ?? plainField("value", "Value");

  function submit(event: Event): void {
    event.preventDefault();
    if (!value || preview.status === "refused") return;
    if (onSecret) {
      onSecret(prompt.field, value);
      return;
    }
    setSent(true);
    const title = `${chart?.label ?? cell.chart}: ${where} is ${value}`;
    outbox.add({ route: "/actions", body, title, ...playedNow(screen) });
  }

  return (
    <form class="pad" onSubmit={submit}>
      <p class="pad-ask" role="status">
        <span class="soft small">
          Asked once, from your own chart{prompt.rule && ` (${prompt.rule})`}
        </span>
        <strong>
          {capital(chart?.label ?? cell.chart)}: {humanize(where)}
        </strong>
      </p>
      <FieldInput
        field={{ ...field, label: capital(field.label), required: true, examples: [] }}
        value={value}
        error={preview.refusal?.message}
        onChange={setValue}
      />
      {onSecret ? (
        <p class="soft small">It stays as secret as this action.</p>
      ) : (
        <FieldInput field={MADE_UP} value={madeUp} onChange={setMadeUp} />
      )}
      <Button submit disabled={sent}>
        {sent ? "Saving…" : "Save the cell"}
      </Button>
    </form>
  );
}
