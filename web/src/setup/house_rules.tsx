// The system's options, each with the rule that it is a reading of.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { write } from "../api/client";
import type { Action, Field } from "../api/types";
import { useTask } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { FieldInput } from "../battle/field_input";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Empty } from "../ui/states";
import { counted } from "../ui/words";

type Edits = Record<string, string>;

export function HouseRules({ screen }: { screen: GameScreenProps }): JSX.Element {
  const { system, state, base, onState } = screen;
  const [edits, setEdits] = useState<Edits>({});
  const task = useTask();
  const inForce = (name: string): string => String(state.options[name] ?? "");
  const changes = (all: Edits): Action[] =>
    system.options
      .map(({ name, default: usual }) => ({
        do: "option",
        name,
        value: all[name] || String(usual),
      }))
      .filter(({ name, value }) => name in all && value !== inForce(name));

  const changed = changes(edits);

  function save(all: Edits): void {
    const actions = changes(all);
    if (actions.length === 0) return;
    task.run(async () => {
      onState((await write(`${base}/batch`, { actions })).state);
      setEdits((now) => (now === all ? {} : now));
    });
  }

  /** A tap is saved at once. What is typed waits for the button. */
  function edit({ name, kind }: Field, value: string): void {
    const all = { ...edits, [name]: value };
    setEdits(all);
    if (kind === "choice" || kind === "flag") save(all);
  }

  function submit(event: Event): void {
    event.preventDefault();
    save(edits);
  }

  if (system.options.length === 0) return <Empty title="These rules have no options" />;
  return (
    <form class="stack" onSubmit={submit}>
      <p class="soft">
        Where the rules can be read in two ways, choose the club’s. A change holds from now on.
      </p>
      <div class="house-rules">
        {system.options.map((option) => (
          <div key={option.name} class="card stack tight">
            <FieldInput
              field={{ ...option, required: option.kind === "choice" }}
              value={edits[option.name] ?? inForce(option.name)}
              onChange={(value) => edit(option, value)}
            />
            {option.rule && (
              <p class="field-hint">
                <b>{option.rule}</b> {system.rules.find(({ id }) => id === option.rule)?.text}
              </p>
            )}
          </div>
        ))}
      </div>
      {changed.length > 0 && !task.busy && (
        <div class="unsaved stack tight">
          {task.error && <Notice tone="bad">{task.error.message}</Notice>}
          <Button kind="primary" submit>
            Save {counted(changed.length, "change")}
          </Button>
        </div>
      )}
    </form>
  );
}
