// The system's options, each with the rule that it is a reading of.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { post } from "../api/client";
import type { Change } from "../api/types";
import { useTask } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { FieldInput } from "../battle/field_input";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Empty } from "../ui/states";
import { counted } from "../ui/words";

export function HouseRules({ scene }: { scene: GameScreenProps }): JSX.Element {
  const { system, state, base, onState } = scene;
  const [edits, setEdits] = useState<Record<string, string>>({});
  const task = useTask();
  const inForce = (name: string): string => String(state.options[name] ?? "");
  const actions = system.options
    .map(({ name, default: usual }) => ({
      do: "option",
      name,
      value: edits[name] || String(usual),
    }))
    .filter(({ name, value }) => name in edits && value !== inForce(name));

  function submit(event: Event): void {
    event.preventDefault();
    task.run(async () => {
      onState((await post<Change>(`${base}/batch`, { actions })).state);
      setEdits({});
    });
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
              onChange={(value) => setEdits({ ...edits, [option.name]: value })}
            />
            {option.rule && (
              <p class="field-hint">
                <b>{option.rule}</b> {system.rules.find(({ id }) => id === option.rule)?.text}
              </p>
            )}
          </div>
        ))}
      </div>
      {actions.length > 0 && (
        <div class="unsaved stack tight">
          {task.error && <Notice tone="bad">{task.error.message}</Notice>}
          <Button kind="primary" submit disabled={task.busy}>
            Save {counted(actions.length, "change")}
          </Button>
        </div>
      )}
    </form>
  );
}
