// The latest actions, newest first, and those that a correction has flagged.
import { Undo2 } from "lucide-preact";
import type { JSX } from "preact";

import { get, path } from "../api/client";
import type { Play } from "../api/types";
import { type Resource, useResource } from "../api/use_resource";
import { type GameScreenProps, mayUmpire } from "../app/game_screen";
import { gameHref } from "../app/router";
import { Entry } from "../battle/entry";
import { Button } from "../ui/button";
import { Empty, Loaded } from "../ui/states";
import { capital, counted } from "../ui/words";
import type { Opening } from "./openings";
import { revise, Revisions } from "./revisions";

interface Props {
  screen: GameScreenProps;
  open: (opening: Opening) => void;
}

const FLAGS_SHOWN = 3;

function Line({ screen, play, open }: Props & { play: Play }): JSX.Element {
  const verb = play.fields?.do;
  const marker = (verb === "turn" || verb === "phase") && play.standing === "played";
  if (marker && play.results.length + play.warnings.length === 0) {
    const undo = (): void => revise(screen, play, "retract", "Undo");
    const mayUndo = play.id === screen.state.last && mayUmpire(screen.seat);
    return (
      <li class="journal-marker row">
        <span class="ruled grow">{capital(play.headline)}</span>
        {mayUndo && (
          <Button
            compact
            kind="quiet"
            icon={Undo2}
            label={`Undo: ${play.headline}`}
            onClick={undo}
          />
        )}
      </li>
    );
  }
  return (
    <li>
      <Entry play={play} system={screen.system} state={screen.state}>
        <Revisions screen={screen} play={play} open={open} />
      </Entry>
    </li>
  );
}

export function Journal(props: Props & { recent: Resource<Play[]> }): JSX.Element {
  const { screen, recent } = props;
  return (
    <section class="journal card" aria-label="Journal">
      <div class="row spread">
        <h2>Journal</h2>
        <a class="small" href={gameHref(screen.game.id, screen.branch, "review")}>
          The whole battle
        </a>
      </div>
      <Loaded resource={recent}>
        {(plays) => {
          const inPlay = plays.filter(
            ({ turn, fields }) => turn > 0 || !isMustering(screen, fields?.do),
          );
          return inPlay.length === 0 ? (
            <Empty title="Not a shot fired yet" />
          ) : (
            <ol class="plain">
              {inPlay.reverse().map((play) => (
                <Line key={play.id} {...props} play={play} />
              ))}
            </ol>
          );
        }}
      </Loaded>
    </section>
  );
}

function isMustering({ system }: GameScreenProps, verb: string | undefined): boolean {
  return system.actions.some(({ name, shared }) => shared && name === verb);
}

function FlagChoices({ screen, play }: { screen: GameScreenProps; play: Play }): JSX.Element {
  const deed = (name: string, label: string) => () => revise(screen, play, name, label);
  return (
    <div class="row">
      {play.standing === "played" && (
        <Button compact onClick={deed("accept", "Accept")}>
          Accept the new result
        </Button>
      )}
      <Button compact onClick={deed("keep", "Keep as played")}>
        Keep as played
      </Button>
      <Button compact onClick={deed("retract", "Undo")}>
        Undo it
      </Button>
    </div>
  );
}

export function Flagged({ screen }: { screen: GameScreenProps }): JSX.Element | null {
  const { state, base, system, seat } = screen;
  const shown = state.flagged.slice(0, FLAGS_SHOWN);
  const plays = useResource(
    (signal) => Promise.all(shown.map((id) => get<Play>(base + path`/actions/${id}`, { signal }))),
    [state.head],
  );
  if (shown.length === 0) return null;
  return (
    <section class="card stack tight" aria-label="Flagged actions">
      <h2 class="ruled">{counted(state.flagged.length, "action")} flagged for the umpire</h2>
      {plays.value?.map((play) => (
        <Entry key={play.id} play={play} system={system} state={state} brief>
          {mayUmpire(seat) && <FlagChoices screen={screen} play={play} />}
        </Entry>
      ))}
    </section>
  );
}
