// Starting a game: its rules, its name, and a scenario, saved forces or an empty field.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { getAll, newKey, path, post } from "../api/client";
import { loadAllSystems, loadSystem } from "../api/systems";
import type { Action, Forces, Game, PackCheck, System } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import { hasServer } from "../app/edition";
import { gameHref, navigate } from "../app/router";
import { FieldInput, plainField } from "../battle/field_input";
import { FilePicker } from "../club/file_picker";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { idFor } from "./ids";
import "./setup.css";

interface Start {
  scenario?: System["scenarios"][number];
  forces: string[];
  sides: string[];
}

interface OptionProps {
  group: string;
  label: string;
  about?: string;
  checked: boolean;
  several?: boolean;
  onChoose: () => void;
}

const EMPTY_FIELD: Start = { forces: [], sides: ["", ""] };
const SIDE_FIELDS = [
  plainField("first", "First side", { default: "Red" }),
  plainField("second", "Second side", { default: "Blue" }),
];

function Option({ group, label, about, checked, several, onChoose }: OptionProps): JSX.Element {
  return (
    <label class="option">
      <input
        type={several ? "checkbox" : "radio"}
        name={group}
        checked={checked}
        onChange={onChoose}
      />
      <span>
        <strong>{label}</strong>
        {about && <span class="soft small">{about}</span>}
      </span>
    </label>
  );
}

function sideActions(names: string[]): Action[] {
  const sides: (Action & { id: string })[] = [];
  SIDE_FIELDS.forEach((field, index) => {
    const name = names[index]?.trim() || String(field.default);
    sides.push({ do: "side", id: idFor(name, "side", sides), name });
  });
  return sides;
}

function opening({ scenario, forces, sides }: Start): object {
  if (scenario) return { scenario: scenario.name, title: scenario.label };
  return forces.length > 0 ? { forces } : { actions: sideActions(sides) };
}

/** Rules by their name, or a pack that was read from a file for this game alone. */
type Rules = string | PackCheck;

async function loadStarts(id: Rules): Promise<{ system: System; saved: Forces[] }> {
  if (typeof id !== "string") return { system: id.system, saved: [] };
  const [system, saved] = await Promise.all([
    loadSystem(id),
    hasServer ? getAll<Forces>(path`/systems/${id}/forces`) : [],
  ]);
  return { system, saved };
}

function Starts(props: { id: Rules; start: Start; onChange: (start: Start) => void }): JSX.Element {
  const { id, start, onChange } = props;
  const { scenario, forces, sides } = start;
  const starts = useResource(() => loadStarts(id), [id]);
  const empty = !scenario && forces.length === 0;
  const toggled = (name: string): string[] =>
    forces.includes(name) ? forces.filter((each) => each !== name) : [...forces, name];

  return (
    <Loaded resource={starts}>
      {({ system, saved }) => (
        <fieldset class="stack tight">
          <legend class="ruled">Forces</legend>
          <Option
            group="start"
            label="An empty field"
            about="Add the units next, or import them from a spreadsheet."
            checked={empty}
            onChoose={() => onChange({ forces: [], sides })}
          />
          {empty && (
            <div class="pair">
              {SIDE_FIELDS.map((field, index) => (
                <FieldInput
                  key={field.name}
                  field={field}
                  value={sides[index] ?? ""}
                  onChange={(name) =>
                    onChange({
                      ...start,
                      sides: sides.map((old, at) => (at === index ? name : old)),
                    })
                  }
                />
              ))}
            </div>
          )}
          {saved.map(({ name }) => (
            <Option
              key={name}
              group="forces"
              several
              label={name}
              about="Saved forces"
              checked={forces.includes(name)}
              onChoose={() => onChange({ forces: toggled(name), sides })}
            />
          ))}
          {system.scenarios.map((each) => (
            <Option
              key={each.name}
              group="start"
              label={each.label}
              about={each.description}
              checked={each === scenario}
              onChoose={() => onChange({ scenario: each, forces: [], sides })}
            />
          ))}
        </fieldset>
      )}
    </Loaded>
  );
}

export function NewGameScreen(): JSX.Element {
  const systems = useResource(loadAllSystems, []);
  const [chosen, setChosen] = useState<Rules>();
  const [file, setFile] = useState<PackCheck>();
  const reading = useTask();
  const [title, setTitle] = useState("");
  const [start, setStart] = useState(EMPTY_FIELD);
  const task = useTask();
  const system = chosen ?? systems.value?.[0]?.id;
  const rules = typeof system === "object" ? { pack: system.text } : { system };
  const body = { ...rules, ...opening(start), ...(title.trim() ? { title } : {}) };
  // Tapping again after a lost reply must not start a second game.
  const key = useMemo(newKey, [JSON.stringify(body)]);

  function submit(event: Event): void {
    event.preventDefault();
    task.run(async () => {
      const game = await post<Game>("/games", body, { headers: { "Idempotency-Key": key } });
      navigate(gameHref(game.id, game.line, "setup"), { replace: true });
    });
  }

  async function readPack(picked: File): Promise<void> {
    const pack = await post<PackCheck>("/pack-check", picked);
    setFile(pack);
    choose(pack);
  }

  function choose(id: Rules): void {
    setChosen(id);
    setStart({ forces: [], sides: start.sides });
  }

  return (
    <form class="page narrow stack" onSubmit={submit}>
      <h1>A new game</h1>
      <FieldInput
        field={plainField("title", "Title", { examples: ["The rail fence"] })}
        value={title}
        onChange={setTitle}
      />
      <Loaded resource={systems}>
        {(all) => (
          <fieldset class="stack tight">
            <legend class="ruled">Rules</legend>
            {all.map(({ id, label, credit }) => (
              <Option
                key={id}
                group="system"
                label={label}
                about={credit}
                checked={id === system}
                onChoose={() => choose(id)}
              />
            ))}
            {file && (
              <Option
                group="system"
                label={file.system.label}
                about="From your file"
                checked={file === system}
                onChoose={() => choose(file)}
              />
            )}
            <div class="row">
              <FilePicker
                label="Use a rule pack’s file"
                disabled={reading.busy}
                onPick={(picked) => reading.run(() => readPack(picked))}
              />
            </div>
            {reading.error && <Notice tone="bad">{reading.error.message}</Notice>}
          </fieldset>
        )}
      </Loaded>
      {system && <Starts key={system} id={system} start={start} onChange={setStart} />}
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
      <Button kind="primary" submit disabled={!system || task.busy}>
        Start the game
      </Button>
    </form>
  );
}
