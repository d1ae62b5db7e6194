// How the game is won, which a what-if needs in order to say whether the winner changes.
import type { JSX } from "preact";

import type { Fields } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { FieldInput, plainField } from "../battle/field_input";
import { playedNow } from "../outbox/entry";
import { Button } from "../ui/button";
import { useTyped } from "./use_typed";

const TERMS = [
  { by: "score", label: "Most victory points", hint: "Score them at the table, as they are won." },
  { by: "losses", label: "Fewest losses", hint: "Weighed by points, where units have them." },
  { by: "break", label: "First army to break", hint: "A side loses when it has lost its share." },
];

const USUAL_BREAK = 50;
const BREAK = plainField("break", "Percentage lost at which an army breaks", {
  kind: "number",
  required: true,
  min: 1,
  max: 100,
});

export function VictoryTerms({ screen }: { screen: GameScreenProps }): JSX.Element {
  const { victory } = screen.state;
  const inForce = String(victory?.break ?? USUAL_BREAK);
  const typed = useTyped<string>((percentage) => {
    if (percentage !== inForce) save({ by: "break", break: percentage });
  });
  const percentage = typed.value ?? inForce;

  function save(terms: Fields): void {
    const body = { do: "victory", ...terms };
    screen.outbox.add({ route: "/actions", body, title: "Victory terms", ...playedNow(screen) });
  }

  function choose(by: string): void {
    typed.set(undefined);
    save(by === "break" ? { by, break: percentage } : { by });
  }

  function submit(event: Event): void {
    event.preventDefault();
    typed.save();
  }

  return (
    <form class="stack typed" onSubmit={submit}>
      <p class="soft">
        With terms, the table shows who leads, and a what-if says whether the winner changes.
        Without them, the winner is the umpire’s call.
      </p>
      <div class="victory-terms card stack tight" role="radiogroup" aria-label="Victory goes to">
        {TERMS.map(({ by, label, hint }) => (
          <label key={by} class="check">
            <input
              type="radio"
              name="by"
              checked={victory?.by === by}
              onChange={() => choose(by)}
            />
            <span>
              {label} <span class="field-hint">{hint}</span>
            </span>
          </label>
        ))}
      </div>
      {victory?.by === "break" && (
        <FieldInput field={BREAK} value={percentage} onChange={typed.set} />
      )}
      {victory?.by === "break" && percentage !== inForce && (
        <Button kind="primary" submit>
          Save the percentage
        </Button>
      )}
    </form>
  );
}
