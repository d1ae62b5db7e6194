// The latest actions, last first.
import { ListPlus, Undo2, Wrench } from "lucide-preact";
import type { JSX } from "preact";

import type { ActionRecord } from "../api/types";
import type { Resource } from "../api/use_resource";
import { useWatched } from "../api/watched";
import { type GameScreenProps, may } from "../app/game_screen";
import { gameHref } from "../app/router";
import { Entry } from "../battle/entry";
import { EntryState } from "../outbox/outbox_list";
import { revise } from "../outbox/revise";
import { PictureOf } from "../photos/picture";
import { Button } from "../ui/button";
import { Empty, Loaded } from "../ui/states";
import { capital } from "../ui/words";
import type { OpenDialog } from "./open_dialog";
import { Revisions } from "./revisions";

interface Props {
  screen: GameScreenProps;
  open: (dialog: OpenDialog) => void;
}

const FEW_CELLS = 3;

function JournalItem({ screen, action, open }: Props & { action: ActionRecord }): JSX.Element {
  const queued = useWatched(screen.outbox.entries).find(({ handle }) => handle === action.id);
  const stalled = useWatched(screen.outbox.stalled);
  const verb = action.fields?.do;
  const marker = (verb === "turn" || verb === "phase") && action.standing === "played";
  if (marker && action.results.length + action.warnings.length === 0) {
    const isLast = action.place === screen.state.last_place;
    return (
      <li class="journal-marker row">
        <span class="ruled grow">{capital(action.headline)}</span>
        {isLast && may(action, "retract") && (
          <Button
            compact
            kind="quiet"
            icon={Undo2}
            label={`Undo: ${action.headline}`}
            onClick={() => revise(screen, action, "retract")}
          />
        )}
        {may(action, "move") && (
          <Button
            compact
            kind="quiet"
            icon={Wrench}
            label={`Fix: ${action.headline}`}
            onClick={() => open({ kind: "fix", action })}
          />
        )}
      </li>
    );
  }
  return (
    <li>
      <Entry action={action} system={screen.system} state={screen.state}>
        {queued && stalled && (
          <p>
            <EntryState entry={queued} outbox={screen.outbox} />
          </p>
        )}
        <PictureOf screen={screen} action={action} />
        <Revisions screen={screen} action={action} open={open} />
      </Entry>
    </li>
  );
}

export function ForgotOne(props: Props & { recent: ActionRecord[] }): JSX.Element | null {
  const { screen, recent, open } = props;
  if (screen.state.turn === 0 || !recent.some((action) => may(action, "insert"))) return null;
  return (
    <Button compact icon={ListPlus} onClick={() => open({ kind: "insert" })}>
      Forgot one?
    </Button>
  );
}

/** Borrowed chart cells that follow one another make one run. Any other action is a run of one. */
function inRuns(actions: ActionRecord[]): ActionRecord[][] {
  const runs: ActionRecord[][] = [];
  for (const action of actions) {
    const last = runs.at(-1);
    if (action.borrowed && last?.[0]?.borrowed) last.push(action);
    else runs.push([action]);
  }
  return runs;
}

export function Journal(props: Props & { recent: Resource<ActionRecord[]> }): JSX.Element {
  const { screen, recent } = props;
  const item = (action: ActionRecord): JSX.Element => (
    <JournalItem key={screen.outbox.steadyKey(action.id)} {...props} action={action} />
  );
  return (
    <section class="journal card" aria-label="Journal">
      <div class="row spread">
        <h2 class="grow">Journal</h2>
        <ForgotOne {...props} recent={recent.value ?? []} />
        <a class="small" href={gameHref(screen.game.id, screen.branch, "review")}>
          The whole battle
        </a>
      </div>
      <Loaded resource={recent}>
        {(actions) => {
          const inPlay = actions.filter(
            ({ turn, fields }) =>
              turn > 0 || fields?.do === "photo" || !isMustering(screen, fields?.do),
          );
          return inPlay.length === 0 ? (
            <Empty title="Not a shot fired yet" />
          ) : (
            <ol class="plain">
              {inRuns(inPlay.reverse()).flatMap((run) =>
                run.length > FEW_CELLS ? (
                  <li key={run[0]?.id}>
                    <details class="fold">
                      <summary>{run.length} cells from the club’s charts</summary>
                      <ol class="plain">{run.map(item)}</ol>
                    </details>
                  </li>
                ) : (
                  run.map(item)
                ),
              )}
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
