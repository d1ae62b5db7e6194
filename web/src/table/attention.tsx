// The actions that someone must look at: those that a correction changed, and likely duplicates.
import { Copy } from "lucide-preact";
import type { JSX } from "preact";

import { get, path } from "../api/client";
import type { ActionRecord } from "../api/types";
import { useResource } from "../api/use_resource";
import { type GameScreenProps, may } from "../app/game_screen";
import { Entry } from "../battle/entry";
import { AsPlayed } from "../correct/as_played";
import { Awaited } from "../correct/change_preview";
import { revise } from "../outbox/revise";
import { Button } from "../ui/button";
import { capital, clock, counted } from "../ui/words";
import type { OpenDialog } from "./open_dialog";

interface Props {
  screen: GameScreenProps;
  open: (dialog: OpenDialog) => void;
}

const MOST_SHOWN = 3;

export function useActions({ base, head }: GameScreenProps, ids: string[]): ActionRecord[] {
  const fetched = useResource(
    (signal) =>
      Promise.all(ids.map((id) => get<ActionRecord>(base + path`/actions/${id}`, { signal }))),
    [head, ids.join()],
  );
  return fetched.value?.filter(({ id }) => ids.includes(id)) ?? [];
}

export function Choice(props: {
  screen: GameScreenProps;
  action: ActionRecord;
  command: "accept" | "keep" | "retract";
  primary?: boolean;
  children: string;
}): JSX.Element | null {
  const { screen, action, command } = props;
  if (!may(action, command)) return null;
  return (
    <Button
      compact
      kind={props.primary ? "primary" : undefined}
      onClick={() => revise(screen, action, command)}
    >
      {props.children}
    </Button>
  );
}

export function Flagged({ screen, open }: Props): JSX.Element | null {
  const { state, system } = screen;
  const actions = useActions(screen, state.flagged.slice(0, MOST_SHOWN));
  if (state.flagged.length === 0) return null;
  return (
    <section class="card stack tight" aria-label="Flagged actions">
      <h2 class="ruled">{counted(state.flagged.length, "action")} flagged for the umpire</h2>
      {actions.map((action) => (
        <Entry key={action.id} action={action} system={system} state={state} brief>
          <Awaited action={action} />
          <AsPlayed action={action} />
          <div class="row">
            {action.prompt && may(action, "answer") && (
              <Button compact onClick={() => open({ kind: "answer", action: action.id })}>
                Finish it
              </Button>
            )}
            {action.standing === "played" && (
              <Choice screen={screen} action={action} command="accept">
                Accept the new result
              </Choice>
            )}
            <Choice screen={screen} action={action} command="keep">
              Keep as played
            </Choice>
            <Choice screen={screen} action={action} command="retract">
              Undo it
            </Choice>
          </div>
        </Entry>
      ))}
    </section>
  );
}

function Duplicate({
  screen,
  action,
}: Omit<Props, "open"> & { action: ActionRecord }): JSX.Element {
  const [first] = useActions(screen, action.duplicate_of ? [action.duplicate_of] : []);
  const by = ({ author, time }: ActionRecord): string => `${author} at ${clock(time)}`;
  return (
    <div class="stack tight">
      <p>
        <strong>{capital(action.text)}.</strong>
        {first && (
          <span class="soft small">
            {" "}
            Entered by {by(first)}, and again by {by(action)}.
          </span>
        )}
      </p>
      <div class="row">
        <Choice screen={screen} action={action} command="retract" primary>
          Drop the second
        </Choice>
        {first && !may(action, "retract") && (
          <Choice screen={screen} action={first} command="retract" primary>
            Drop mine
          </Choice>
        )}
        <Choice screen={screen} action={action} command="accept">
          Both happened
        </Choice>
      </div>
    </div>
  );
}

export function Duplicates({ screen }: Omit<Props, "open">): JSX.Element | null {
  const actions = useActions(screen, screen.state.duplicates?.slice(-MOST_SHOWN) ?? []);
  if (actions.length === 0) return null;
  return (
    <section class="card duplicates stack tight" aria-label="Likely duplicates">
      <h2 class="ruled">
        <Copy size={16} aria-hidden /> Entered twice?
      </h2>
      {actions.map((action) => (
        <Duplicate key={action.id} screen={screen} action={action} />
      ))}
    </section>
  );
}
