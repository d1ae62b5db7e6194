// Bringing in an army list: its units are shown first, so that their counts can be put right.
import "./army_list.css";

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { newKey, post } from "../api/client";
import type { Action, ArmyList, Field, ListedUnit, Side } from "../api/types";
import { useTask } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { plainField } from "../battle/field_input";
import { actionType } from "../battle/names";
import { FilePicker } from "../club/file_picker";
import { FieldList } from "../table/sheet/field_list";
import { asStated, type Stated, withoutBlanks } from "../table/verbs";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { counted } from "../ui/words";

interface Props {
  screen: GameScreenProps;
  side: Side;
}

/** A unit of the list as it now stands in the preview. */
interface Row {
  listed: ListedUnit;
  unit: Stated;
  /** By weapon. One that is blank is carried by every figure. */
  counts: Stated;
}

const FIGURES = plainField("figures", "Figures", { kind: "number", min: 0, required: true });
const POINTS = plainField("points", "Points", { kind: "number", min: 0 });

function weaponsOf(listed: ListedUnit): Stated[] {
  return listed.actions.slice(1).map(asStated);
}

function rowOf(listed: ListedUnit): Row {
  return {
    listed,
    unit: { ...asStated(listed.actions[0] ?? {}), figures: String(listed.figures) },
    counts: Object.fromEntries(weaponsOf(listed).map(({ id = "", count = "" }) => [id, count])),
  };
}

/** Anything but a plain 0 is sent, so that a slip is refused and not passed over. */
function isFielded({ unit }: Row): boolean {
  return !/^\s*0+\s*$/.test(unit.figures ?? "");
}

function actionsOf({ listed, unit, counts }: Row): Action[] {
  const weapons = weaponsOf(listed).map((weapon) => ({
    ...withoutBlanks({ ...weapon, count: counts[weapon.id ?? ""] ?? "" }),
    do: "weapon",
  }));
  return [{ ...withoutBlanks(unit), do: "unit" }, ...weapons];
}

function total(rows: Row[], field: string): number {
  return rows.reduce((sum, { unit }) => sum + (Number(unit[field]) || 0), 0);
}

function UnitRow(props: Props & { row: Row; onChange: (row: Row) => void }): JSX.Element {
  const { screen, row, onChange } = props;
  const { listed, unit, counts } = row;
  const facts = actionType(screen.system, "unit")?.facts ?? [];
  const missing = isFielded(row) ? facts.filter(({ name }) => listed.missing.includes(name)) : [];
  const weapons = weaponsOf(listed).map(({ id = "", name = id }): Field =>
    plainField(id, name, { kind: "number", min: 0, default: unit.figures }),
  );
  return (
    <li class="card stack tight">
      <fieldset class="stack tight listed-unit">
        <legend>{unit.name}</legend>
        {listed.profile && <p class="soft small">{listed.profile}</p>}
        {listed.notes.map((note) => (
          <Notice key={note} tone="warn">
            {note}
          </Notice>
        ))}
        <FieldList
          fields={[FIGURES, POINTS, ...missing]}
          state={screen.state}
          stated={unit}
          onChange={(changed) => onChange({ ...row, unit: changed })}
        />
        {weapons.length > 0 && (
          <details class="fold">
            <summary>{counted(weapons.length, "weapon")}</summary>
            <FieldList
              fields={weapons}
              state={screen.state}
              stated={counts}
              onChange={(changed) => onChange({ ...row, counts: changed })}
            />
          </details>
        )}
      </fieldset>
    </li>
  );
}

function Preview(props: Props & { list: ArmyList; onClose: () => void }): JSX.Element {
  const { screen, side, list, onClose } = props;
  const [rows, setRows] = useState(() => [...list.units, ...list.left_out].map(rowOf));
  const key = useMemo(newKey, [rows]);
  const task = useTask();
  const fielded = rows.filter(isFielded);
  const points = total(fielded, "points");

  function submit(event: Event): void {
    event.preventDefault();
    const headers = { "Idempotency-Key": key };
    const body = { actions: fielded.flatMap(actionsOf) };
    task.run(() => screen.write("/batch", body, { headers }).then(onClose));
  }

  return (
    <Dialog title={`${list.name || "An army list"}, for ${side.name}`} wide onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <p class="soft">Check the counts against the table. A unit with no figures is left out.</p>
        <ul class="plain listed-units">
          {rows.map((row, index) => (
            <UnitRow
              key={row.listed.id}
              {...props}
              row={row}
              onChange={(changed) =>
                setRows((now) => now.map((old, at) => (at === index ? changed : old)))
              }
            />
          ))}
        </ul>
        <div class="dialog-foot listed-total">
          {task.error && <Notice tone="bad">{task.error.message}</Notice>}
          <div class="row">
            <p class="grow" role="status">
              {counted(total(fielded, "figures"), "figure")}
              {list.points !== null && `, ${counted(points, "point")}`}
              {list.points !== null &&
                points !== list.points &&
                ` (the list says ${list.points.toLocaleString("en")})`}
            </p>
            <Button kind="primary" submit disabled={task.busy || fielded.length === 0}>
              Add {counted(fielded.length, "unit")}
            </Button>
          </div>
        </div>
      </form>
    </Dialog>
  );
}

export function ArmyListImport(props: Props): JSX.Element {
  const { screen, side } = props;
  const [list, setList] = useState<ArmyList>();
  const task = useTask();
  const read = async (file: File): Promise<void> => {
    const headers = { "Content-Type": "application/octet-stream" };
    const options = { query: { side: side.id }, headers };
    setList(await post<ArmyList>(`${screen.base}/army-list`, file, options));
  };
  return (
    <>
      <FilePicker
        label="Import an army list"
        disabled={task.busy}
        onPick={(file) => task.run(() => read(file))}
      />
      {task.error && (
        <div class="army-total">
          <Notice tone="bad">{task.error.message}</Notice>
        </div>
      )}
      {list && <Preview {...props} list={list} onClose={() => setList(undefined)} />}
    </>
  );
}
