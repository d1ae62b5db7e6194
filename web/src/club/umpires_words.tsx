// The umpire's introduction and afterword, for the write-up.
import type { JSX } from "preact";

import type { Fields } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { usePresentation } from "../photos/use_presentation";
import { useTyped } from "../setup/use_typed";
import { Button } from "../ui/button";
import { Loaded } from "../ui/states";

const PARTS = [
  {
    verb: "introduction",
    label: "Introduction",
    hint: "The scenario, and what each side was after.",
  },
  { verb: "afterword", label: "Afterword", hint: "How it felt, and what to try next time." },
] as const;

/** What has been typed is saved when the form goes, however it is left. */
function Part(props: {
  screen: GameScreenProps;
  part: (typeof PARTS)[number];
  saved: string;
}): JSX.Element {
  const { screen, saved } = props;
  const { verb, label, hint } = props.part;
  const typed = useTyped<string>((text) => {
    if (text.trim() === saved) return;
    const body: Fields = text.trim() ? { do: verb, text: text.trim() } : { do: verb };
    screen.outbox.add({ route: "/actions", body, title: label });
  });
  return (
    <label class="field">
      <span class="field-label">{label}</span>
      <textarea
        rows={6}
        placeholder={hint}
        value={typed.value ?? saved}
        onInput={(event) => typed.set(event.currentTarget.value)}
      />
    </label>
  );
}

export function UmpiresWords(props: { screen: GameScreenProps; onDone: () => void }): JSX.Element {
  const { screen, onDone } = props;
  return (
    <Loaded resource={usePresentation(screen)}>
      {(shown) => (
        <div class="stack">
          {PARTS.map((part) => (
            <Part key={part.verb} screen={screen} part={part} saved={shown[part.verb]} />
          ))}
          <Button kind="primary" onClick={onDone}>
            Save
          </Button>
        </div>
      )}
    </Loaded>
  );
}
