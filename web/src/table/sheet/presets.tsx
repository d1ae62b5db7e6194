// Keeps the facts that have been typed under a name, so that next time they are one tap.
import { BookmarkPlus } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { ActionType } from "../../api/types";
import type { GameScreenProps } from "../../app/game_screen";
import { actionType, described } from "../../battle/names";
import { Button } from "../../ui/button";
import { PRESET, type Stated, withoutBlanks } from "../verbs";

interface Props {
  screen: GameScreenProps;
  type: ActionType;
  stated: Stated;
}

/** Words, as the rules take them in a name. */
const NAME_PATTERN = String.raw` *[\p{L}\p{N}][\p{L}\p{N} _\-]*`;

export function SavePreset({ screen, type, stated }: Props): JSX.Element | null {
  const [name, setName] = useState<string>();
  const [saved, setSaved] = useState("");
  const facts = actionType(screen.system, PRESET)?.facts;
  if (!described(facts, "kind")?.choices.includes(type.name) || stated[PRESET]) return null;
  if (saved) return <p class="soft small">Saved as the preset “{saved}”.</p>;
  if (name === undefined) {
    return (
      <Button compact kind="quiet" icon={BookmarkPlus} onClick={() => setName("")}>
        Save as a preset
      </Button>
    );
  }

  const typed = name.trim();
  function submit(event: Event): void {
    event.preventDefault();
    const values = Object.entries(withoutBlanks(stated)).filter(([fact]) => described(facts, fact));
    const id = typed.toLowerCase().replace(/ +/g, "-");
    const body = { ...Object.fromEntries(values), do: PRESET, name: id, kind: type.name };
    screen.outbox.add({ route: "/actions", body, title: `A preset: ${typed}` });
    setSaved(typed);
  }
  return (
    <form class="row" onSubmit={submit}>
      <input
        class="grow"
        aria-label="Name of the preset"
        placeholder="Its name, such as Long bows"
        required
        maxLength={30}
        pattern={NAME_PATTERN}
        title="Letters, digits and spaces"
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <Button submit>Save</Button>
    </form>
  );
}
