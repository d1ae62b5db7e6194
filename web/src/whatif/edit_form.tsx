// One edit of a what-if, about one action: change it, drop it, move it, or add another beside it.
import { ListPlus } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import type { Action, ActionRecord, Edit, State } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { Entry } from "../battle/entry";
import { ActionComposer } from "../correct/action_composer";
import { PlacePicker } from "../correct/pickers";
import type { Place } from "../correct/place";
import { Button } from "../ui/button";
import { capital } from "../ui/words";
import { ChangeForm } from "./change_form";
import { actionFields, type Changes, houseRuleFields } from "./editable_fields";

export interface DescribedEdit {
  edit: Edit;
  /** In players' words, for the list of edits. */
  text: string;
}

interface Props {
  screen: GameScreenProps;
  action: ActionRecord;
  /** The battle just after the action. */
  state: State;
  /** Called with the edit as the form now has it, or with nothing while it is incomplete. */
  onChange: (edit: DescribedEdit | undefined) => void;
}

function Change({ screen: { system }, action, state, onChange }: Props): JSX.Element {
  const [changes, setChanges] = useState<Changes>({});
  const groups = [
    ...actionFields(action, system, state),
    ...houseRuleFields(action, system, state),
  ];

  function change(set: Changes): void {
    setChanges(set);
    const parts = groups
      .flatMap(({ fields }) => fields)
      .filter(({ name }) => name in set)
      .map(({ name, label, choices }) => {
        const chosen = choices?.find(({ value }) => value === set[name])?.label;
        return `${label}: ${chosen ?? set[name] ?? "not given"}`;
      });
    const text = `${capital(action.headline)} (${parts.join("; ")})`;
    onChange(parts.length > 0 ? { edit: { at: action.id, set }, text } : undefined);
  }

  return <ChangeForm groups={groups} changes={changes} onChange={change} />;
}

function Drop({ action, onChange }: Props): JSX.Element {
  useLayoutEffect(() => {
    onChange({ edit: { at: action.id, drop: true }, text: `Without: ${capital(action.headline)}` });
  }, []);
  return <p>It is left out, and whatever happened only because of it is set aside.</p>;
}

function Move({ screen, action, onChange }: Props): JSX.Element {
  const [place, setPlace] = useState<Place>();

  function move(to: Place | undefined): void {
    setPlace(to);
    const text = `At another time: ${capital(action.headline)}`;
    onChange(to && { edit: { at: action.id, ...to }, text });
  }

  return (
    <PlacePicker screen={screen} turn={action.turn} moving={action} place={place} onChange={move} />
  );
}

function Add({ screen, action, onChange }: Props): JSX.Element {
  const [place, setPlace] = useState<Place>();
  const [added, setAdded] = useState<string>();

  function add(composed: Action, title: string): void {
    const text = `${title}, ${place && "before" in place ? "before" : "after"} “${capital(action.headline)}”`;
    setAdded(text);
    setPlace(undefined);
    onChange({ edit: { add: composed, ...place }, text: `Remembered: ${text}` });
  }

  return (
    <>
      <p role="status">{added ?? "Enter what was forgotten. Dice left out are simulated."}</p>
      <div class="row">
        <Button icon={ListPlus} onClick={() => setPlace({ before: action.id })}>
          Just before this
        </Button>
        <Button icon={ListPlus} onClick={() => setPlace({ after: action.id })}>
          Just after this
        </Button>
      </div>
      {place && (
        <ActionComposer
          screen={screen}
          title="What if we had remembered…"
          place={place}
          onDone={add}
          onClose={() => setPlace(undefined)}
        />
      )}
    </>
  );
}

const KINDS = [
  { label: "It had gone otherwise", Form: Change },
  { label: "It had not happened", Form: Drop },
  { label: "We had remembered…", Form: Add },
  { label: "It had come at another time", Form: Move },
] as const;

export function EditForm(props: Props): JSX.Element {
  const { screen, action, state, onChange } = props;
  const [kind, setKind] = useState<(typeof KINDS)[number]>(KINDS[0]);

  function choose(next: typeof kind): void {
    if (next !== kind) onChange(undefined);
    setKind(next);
  }

  return (
    <>
      <div class="card">
        <Entry action={action} system={screen.system} state={state} brief />
      </div>
      <div class="edit-kinds" role="group" aria-label="What if">
        {KINDS.map((each) => (
          <button
            key={each.label}
            type="button"
            class="chip small"
            aria-pressed={each === kind}
            onClick={() => choose(each)}
          >
            {each.label}
          </button>
        ))}
      </div>
      <kind.Form {...props} />
    </>
  );
}
