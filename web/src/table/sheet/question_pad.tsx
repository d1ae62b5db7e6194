// Takes what an action waits for when it is not dice: a decision, or a missing chart cell.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { ActionType, Cell, Field, Prompt } from "../../api/types";
import type { GameScreenProps } from "../../app/game_screen";
import { FieldInput, plainField } from "../../battle/field_input";
import { described } from "../../battle/names";
import { Button } from "../../ui/button";
import { capital, spell } from "../../ui/words";
import { usePreview } from "../use_preview";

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
  const named = [...screen.state.units, ...screen.state.sides, ...screen.state.leaders];

  function submit(event: Event): void {
    event.preventDefault();
    if (typed) onValue(prompt.field, typed);
  }

  if (choices.length === 0) {
    return (
      <form class="pad" onSubmit={submit}>
        <FieldInput
          field={{ ...field, required: true }}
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
      <p class="pad-ask" role="status">
        <strong>{prompt.text}</strong>
      </p>
      <div class="choices" role="group" aria-label={prompt.text}>
        {choices.map((choice) => (
          <Button key={choice} onClick={() => onValue(prompt.field, choice)}>
            {named.find(({ id }) => id === choice)?.name || spell(choice)}
          </Button>
        ))}
      </div>
    </div>
  );
}

/** The cell is entered as an action of its own, which outlasts the one that asked for it. */
export function CellPad({ screen, prompt, cell }: Props & { cell: Cell }): JSX.Element {
  const { system, state, base, outbox } = screen;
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
  const preview = usePreview(`${base}/actions`, value && !sent ? body : undefined, state.head);
  // Its examples are left out below: a hint could be taken for the published value.
  const field = chart?.value ?? plainField("value", "Value");

  function submit(event: Event): void {
    event.preventDefault();
    if (!value || preview.status === "refused") return;
    setSent(true);
    const title = `${chart?.label ?? cell.chart}: ${where} is ${value}`;
    outbox.add({ route: "/actions", body, title, concerns: [], seen: state.head });
  }

  return (
    <form class="pad" onSubmit={submit}>
      <p class="pad-ask" role="status">
        <span class="soft small">Asked once, from your own chart ({prompt.rule})</span>
        <strong>
          {capital(chart?.label ?? cell.chart)}: {spell(where)}
        </strong>
      </p>
      <FieldInput
        field={{ ...field, label: capital(field.label), required: true, examples: [] }}
        value={value}
        error={preview.refusal?.message}
        onChange={setValue}
      />
      <FieldInput field={MADE_UP} value={madeUp} onChange={setMadeUp} />
      <Button submit disabled={sent}>
        {sent ? "Saving…" : "Save the cell"}
      </Button>
    </form>
  );
}
