// The system's options, each with the rule that it is a reading of.
import type { JSX } from "preact";

import type { Action, Field } from "../api/types";
import { useWatched } from "../api/watched";
import type { GameScreenProps } from "../app/game_screen";
import { FieldInput } from "../battle/field_input";
import { playedNow } from "../outbox/entry";
import { Button } from "../ui/button";
import { Empty } from "../ui/states";
import { counted } from "../ui/words";
import { useTyped } from "./use_typed";

type Edits = Record<string, string>;

export function HouseRules({ screen }: { screen: GameScreenProps }): JSX.Element {
  const { system, state, outbox } = screen;
  const queued = useWatched(outbox.entries).flatMap(({ body }) =>
    body && "do" in body && body.do === "option" ? [[body.name, body.value] as const] : [],
  );
  const inForce = (name: string): string =>
    String(new Map(queued).get(name) ?? state.options[name] ?? "");
  const changes = (all: Edits): { label: string; body: Action }[] =>
    system.options.flatMap(({ name, label, default: usual }) => {
      const value = all[name] || String(usual);
      const changed = name in all && value !== inForce(name);
      return changed ? [{ label, body: { do: "option", name, value } }] : [];
    });

  const typed = useTyped<Edits>((all) => {
    for (const { label, body } of changes(all))
      outbox.add({ route: "/actions", body, title: label, ...playedNow(screen) });
  });
  const edits = typed.value ?? {};
  const changed = changes(edits);

  /** A tap is saved at once. */
  function edit({ name, kind }: Field, value: string): void {
    typed.set({ ...edits, [name]: value });
    if (kind === "choice" || kind === "flag") typed.save();
  }

  function submit(event: Event): void {
    event.preventDefault();
    typed.save();
  }

  if (system.options.length === 0) return <Empty title="These rules have no options" />;
  return (
    <form class="stack typed" onSubmit={submit}>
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
      {changed.length > 0 && (
        <div class="unsaved stack tight">
          <Button kind="primary" submit>
            Save {counted(changed.length, "change")}
          </Button>
        </div>
      )}
    </form>
  );
}
