// A roster and a log sheet to print, for playing with a pencil and entering the game afterwards.
import "./paper.css";

import { Printer } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { GameScreenProps } from "../app/game_screen";
import { Button } from "../ui/button";
import { gameTitle } from "../ui/words";
import { LogSheet } from "./log_sheet";
import { Roster } from "./roster";

/** The log sheet's name among the sheets, which no side's id can be. */
const LOG = "the log";

function Tick(props: { label: string; on: boolean; onChange: (on: boolean) => void }): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.on}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

export function PaperScreen({ game, state, system }: GameScreenProps): JSX.Element {
  const [leftOut, setLeftOut] = useState<string[]>([]);
  // Paper gets left on the table, so even those who may see a hidden unit must ask for it.
  const [withHidden, setWithHidden] = useState(false);
  const units = state.units.filter(({ secret }) => withHidden || !secret);
  const sheets = [
    ...state.sides.map(({ id, name }) => ({ id, label: `Roster: ${name || id}` })),
    { id: LOG, label: "Log sheet" },
  ];
  const about = [
    gameTitle(game),
    game.date,
    system.label,
    state.turn > 0 && `as it stands in turn ${state.turn}`,
    game.generated && "a generated battle: nobody played it",
  ]
    .filter(Boolean)
    .join(" · ");

  return (
    <div class="page stack paper">
      <div class="paper-choices stack tight">
        <div class="row">
          <h1 class="grow">Roster and log sheet</h1>
          <Button
            kind="primary"
            icon={Printer}
            disabled={leftOut.length === sheets.length}
            onClick={() => print()}
          >
            Print
          </Button>
        </div>
        <div class="row">
          {sheets.map(({ id, label }) => (
            <Tick
              key={id}
              label={label}
              on={!leftOut.includes(id)}
              onChange={(on) =>
                setLeftOut(on ? leftOut.filter((each) => each !== id) : [...leftOut, id])
              }
            />
          ))}
          {state.units.some(({ secret }) => secret) && (
            <Tick label="Hidden units" on={withHidden} onChange={setWithHidden} />
          )}
        </div>
      </div>
      {state.sides
        .filter(({ id }) => !leftOut.includes(id))
        .map((side) => (
          <Roster
            key={side.id}
            about={about}
            side={side}
            state={{ ...state, units }}
            system={system}
          />
        ))}
      {!leftOut.includes(LOG) && <LogSheet about={about} system={system} />}
    </div>
  );
}
