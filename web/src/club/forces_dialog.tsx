// One saved order of battle, to read and to edit.
import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { getAll, path, request, send } from "../api/client";
import type { Field, Forces, System } from "../api/types";
import { useTask } from "../api/use_resource";
import { FieldInput, plainField } from "../battle/field_input";
import { idFor } from "../setup/ids";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { counted, humanize } from "../ui/words";

type Line = Forces["actions"][number];

interface Props {
  system: System;
  forces: Forces;
  onSaved: () => void;
  onClose: () => void;
}

/** These tie lines together, or belong to one battle. */
const FIXED_FACTS = ["id", "x", "y", "facing", "casualties", "status"];
const FIXED_KINDS = ["side", "unit", "units", "leader", "brigade"];

function editableFacts(system: System, line: Line): Field[] {
  const facts = system.actions.find(({ name }) => name === line.do)?.facts ?? [];
  return facts.filter(
    ({ name, kind }) => !FIXED_FACTS.includes(name) && !FIXED_KINDS.includes(kind),
  );
}

function nameOf(lines: Line[], verb?: string, id?: string): string | undefined {
  return lines.find((line) => line.do === verb && line.id === id && line.name)?.name ?? id;
}

function describeLine(line: Line, lines: Line[]): string {
  if (line.attach) return `Leader, with ${nameOf(lines, "unit", line.attach)}`;
  if (line.do !== "unit") return humanize(line.do ?? "");
  const size = line.figures && counted(Number(line.figures), "figure");
  return [line.type && humanize(line.type), size, line.secret && "hidden"]
    .filter(Boolean)
    .join(", ");
}

/** The lines but for a unit or a leader, and for whatever they say of it. */
function without(lines: Line[], gone: Line): Line[] {
  const others = lines.filter((line) => line !== gone);
  if (gone.do === "leader")
    return gone.side
      ? others
          .filter((line) => line.do !== "leader" || line.id !== gone.id)
          .map((line) => (line.leader === gone.id ? { ...line, leader: "" } : line))
      : others;
  if (gone.do !== "unit") return others;
  return others
    .filter((line) => line.do !== "weapon" || line.unit !== gone.id)
    .map((line) => ({
      ...line,
      ...(line.unit === gone.id && { unit: "" }),
      ...(line.attach === gone.id && { attach: "" }),
      ...(line.units && {
        units: line.units
          .split(",")
          .filter((id) => id !== gone.id)
          .join(),
      }),
    }));
}

function Lines({
  system,
  lines,
  onChange,
}: {
  system: System;
  lines: Line[];
  onChange: (lines: Line[]) => void;
}): JSX.Element {
  const [open, setOpen] = useState<number>();
  const sides = lines.filter((line) => line.do === "side");
  const sideOf = (line: Line): string | undefined =>
    sides.length > 1 ? (sides.find(({ id }) => id === line.side)?.name ?? line.side) : undefined;

  function add(side: Line): void {
    const taken = lines.map(({ id }) => ({ id: id ?? "" }));
    setOpen(lines.length);
    onChange([
      ...lines,
      { do: "unit", id: idFor("unit", "unit", taken), side: side.id ?? "", name: "New unit" },
    ]);
  }

  return (
    <>
      <ul class="plain rows">
        {lines.map((line, index) => (
          <li key={index} class="stack tight">
            <div class="row">
              <span class="grow">
                <b>{line.name ?? nameOf(lines, line.do, line.id)}</b>{" "}
                <span class="soft small">
                  {[describeLine(line, lines), sideOf(line)].filter(Boolean).join(" · ")}
                </span>
              </span>
              <Button
                compact
                pressed={open === index}
                onClick={() => setOpen(open === index ? undefined : index)}
              >
                Edit
              </Button>
            </div>
            {open === index &&
              editableFacts(system, line).map((field) => (
                <FieldInput
                  key={field.name}
                  field={field}
                  value={line[field.name] ?? ""}
                  onChange={(value) =>
                    onChange(
                      lines.map((old) => (old === line ? { ...old, [field.name]: value } : old)),
                    )
                  }
                />
              ))}
            {open === index && line.do !== "side" && (
              <Button
                compact
                kind="danger"
                onClick={() => {
                  setOpen(undefined);
                  onChange(without(lines, line));
                }}
              >
                Take it out
              </Button>
            )}
          </li>
        ))}
      </ul>
      <div class="row">
        {sides.map((side) => (
          <Button key={side.id} compact icon={Plus} onClick={() => add(side)}>
            Unit for {side.name ?? side.id}
          </Button>
        ))}
      </div>
    </>
  );
}

export function ForcesDialog({ system, forces, onSaved, onClose }: Props): JSX.Element {
  const [name, setName] = useState(forces.name);
  const [lines, setLines] = useState(forces.actions);
  const [notation, setNotation] = useState<string>();
  const task = useTask();
  const list = path`/systems/${system.id}/forces`;

  async function save(): Promise<void> {
    const named = (one: { name: string }): boolean =>
      one.name.toLowerCase() === name.trim().toLowerCase();
    if (!named(forces) && (await getAll<Forces>(list)).some(named)) {
      throw new Error("Other saved forces have that name.");
    }
    const actions = lines.map((line) =>
      Object.fromEntries(Object.entries(line).filter(([, value]) => value)),
    );
    await send("PUT", list + path`/${name}`, notation === undefined ? { actions } : { notation });
    if (!named(forces)) await request("DELETE", list + path`/${forces.name}`);
    onSaved();
    onClose();
  }

  function submit(event: Event): void {
    event.preventDefault();
    task.run(save);
  }

  return (
    <Dialog title={forces.name} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <FieldInput
          field={plainField("title", "Saved as", { required: true })}
          value={name}
          onChange={setName}
        />
        {notation === undefined ? (
          <Lines system={system} lines={lines} onChange={setLines} />
        ) : (
          <textarea
            class="forces-text"
            aria-label="Notation"
            rows={12}
            spellcheck={false}
            value={notation}
            onInput={(event) => setNotation(event.currentTarget.value)}
          />
        )}
        {task.error && <Notice tone="bad">{task.error.message}</Notice>}
        <div class="row spread">
          <Button kind="primary" submit disabled={task.busy}>
            Save
          </Button>
          {notation === undefined && lines === forces.actions && (
            <Button kind="quiet" onClick={() => setNotation(forces.notation)}>
              Edit as text
            </Button>
          )}
        </div>
      </form>
    </Dialog>
  );
}
