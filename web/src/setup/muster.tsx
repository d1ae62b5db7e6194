// The sides and their units, to add to, correct, import and save for another night.
import { Flag, Plus, Save, Trash2, Users } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { path, send } from "../api/client";
import type { Side, Unit } from "../api/types";
import { useTask } from "../api/use_resource";
import { hasServer } from "../app/edition";
import { type GameScreenProps, runsClub } from "../app/game_screen";
import { FieldInput, plainField } from "../battle/field_input";
import { actionType, sideClass } from "../battle/names";
import { UnitCard } from "../battle/unit_card";
import { RecentInputs } from "../table/recent_inputs";
import { ActionSheet } from "../table/sheet/action_sheet";
import { asStated, type Stated } from "../table/verbs";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { counted } from "../ui/words";
import { ArmyListImport } from "./army_list";
import { removeSides, replacedSides, unusedSides } from "./sides";
import { EditUnitDialog, NewUnitDialog } from "./unit_dialog";

interface Props {
  screen: GameScreenProps;
}

type OpenDialog =
  | { kind: "add"; side: string }
  | { kind: "edit"; unit: Unit }
  | { kind: "verb"; verb: string; stated: Stated }
  | { kind: "save" };

function Army({
  screen,
  side,
  open,
}: Props & { side: Side; open: (dialog: OpenDialog) => void }): JSX.Element {
  const { state } = screen;
  const units = state.units.filter((unit) => unit.side === side.id);
  const figures = units.reduce((sum, unit) => sum + unit.figures, 0);
  const points = units.reduce((sum, unit) => sum + Number(unit.traits.points ?? 0), 0);
  const name = side.name || side.id;
  const task = useTask();
  return (
    <section class={`army ${sideClass(state, side.id)}`} aria-label={name}>
      <h3 class="ruled">{name}</h3>
      <p class="army-total soft small">
        {counted(units.length, "unit")}, {counted(figures, "figure")}
        {points > 0 && `, ${counted(points, "point")}`}
      </p>
      {units.map((unit) => (
        <UnitCard
          key={unit.id}
          unit={unit}
          system={screen.system}
          state={state}
          onClick={() => open({ kind: "edit", unit })}
        />
      ))}
      <Button icon={Plus} onClick={() => open({ kind: "add", side: side.id })}>
        Add a unit
      </Button>
      {hasServer && actionType(screen.system, "weapon") && (
        <ArmyListImport screen={screen} side={side} />
      )}
      {unusedSides(state).includes(side.id) && (
        <Button
          kind="quiet"
          icon={Trash2}
          disabled={task.busy}
          onClick={() => task.run(() => removeSides(screen, [side.id]))}
        >
          Remove this side
        </Button>
      )}
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
    </section>
  );
}

function Commands({
  screen: { state },
  open,
}: Props & { open: (dialog: OpenDialog) => void }): JSX.Element | null {
  const commands = [
    ...state.leaders.map(({ id, name, rating }) => ({
      verb: "leader",
      stated: asStated({ id, name, rating }),
    })),
    ...state.brigades.map(({ id, name, leader }) => ({
      verb: "brigade",
      stated: asStated({ id, name, leader }),
    })),
  ];
  if (commands.length === 0) return null;
  return (
    <details class="fold">
      <summary>
        {counted(state.leaders.length, "leader")} and {counted(state.brigades.length, "brigade")}
      </summary>
      <div class="row">
        {commands.map((command, index) => (
          <Button
            key={index}
            compact
            icon={command.verb === "leader" ? Flag : Users}
            onClick={() => open({ kind: "verb", ...command })}
          >
            {command.stated.name || command.stated.id}
          </Button>
        ))}
      </div>
    </details>
  );
}

function Weapons({
  screen: { state },
  open,
}: Props & { open: (dialog: OpenDialog) => void }): JSX.Element | null {
  const armed = state.units.filter(({ weapons }) => weapons);
  if (armed.length === 0) return null;
  return (
    <details class="fold">
      <summary>Weapons</summary>
      {armed.map((unit) => (
        <div key={unit.id} class="row" role="group" aria-label={unit.name}>
          <b>{unit.name}</b>
          {unit.weapons?.map(({ id, name, count, values }) => {
            const stated = asStated({ unit: unit.id, id, name, count, ...values });
            return (
              <Button
                key={id}
                compact
                onClick={() => open({ kind: "verb", verb: "weapon", stated })}
              >
                {name} ×{count}
              </Button>
            );
          })}
        </div>
      ))}
    </details>
  );
}

function SheetImport({ screen }: Props): JSX.Element {
  const task = useTask();
  function take(input: HTMLInputElement): void {
    const file = input.files?.[0];
    if (!file) return;
    task.run(async () => {
      const options = { headers: { "Content-Type": "text/csv" } };
      const before = screen.state;
      const { state } = await screen
        .write("/batch", file, options)
        .finally(() => (input.value = ""));
      await removeSides(screen, replacedSides(before, state));
    });
  }
  return (
    <>
      <label class="field">
        <span class="field-label">Import an order of battle</span>
        <input
          type="file"
          accept=".csv,.tsv,.txt,text/csv"
          disabled={task.busy}
          onChange={(event) => take(event.currentTarget)}
        />
        <span class="field-hint">
          A spreadsheet saved as CSV, with columns for side, name, type and figures.
        </span>
      </label>
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
    </>
  );
}

function SaveDialog({ screen, onClose }: Props & { onClose: () => void }): JSX.Element {
  const { game, branch, state } = screen;
  const [name, setName] = useState(game.title);
  const [side, setSide] = useState("");
  const task = useTask();

  function submit(event: Event): void {
    event.preventDefault();
    const body = { game: game.id, branch, ...(side ? { side } : {}) };
    task.run(() => send("PUT", path`/systems/${game.system}/forces/${name}`, body).then(onClose));
  }

  return (
    <Dialog title="Save these forces" onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <p>
          They will be offered for each new game of these rules, in place of any of the same name.
        </p>
        <FieldInput
          field={plainField("name", "Name", { required: true })}
          value={name}
          onChange={setName}
        />
        <FieldInput
          field={plainField("side", "One side only", { kind: "side" })}
          state={state}
          value={side}
          onChange={setSide}
        />
        {task.error && <Notice tone="bad">{task.error.message}</Notice>}
        <Button kind="primary" submit disabled={task.busy}>
          Save
        </Button>
      </form>
    </Dialog>
  );
}

function Opened({
  dialog,
  ...props
}: Props & { dialog: OpenDialog; onClose: () => void }): JSX.Element {
  switch (dialog.kind) {
    case "add":
      return <NewUnitDialog {...props} side={dialog.side} />;
    case "edit":
      return <EditUnitDialog {...props} unit={dialog.unit} />;
    case "save":
      return <SaveDialog {...props} />;
    case "verb":
      return (
        <ActionSheet
          {...props}
          request={{ verb: dialog.verb, stated: dialog.stated }}
          recentInputs={new RecentInputs(props.screen.game.id, [])}
        />
      );
  }
}

export function Muster({ screen }: Props): JSX.Element {
  const { state, system, member } = screen;
  const [dialog, open] = useState<OpenDialog>();

  return (
    <div class="stack">
      <div class="armies">
        {state.sides.map((side) => (
          <Army key={side.id} screen={screen} side={side} open={open} />
        ))}
      </div>
      <Commands screen={screen} open={open} />
      <Weapons screen={screen} open={open} />
      <div class="row">
        {["leader", "brigade", "weapon", "side"]
          .filter((verb) => actionType(system, verb))
          .map((verb) => (
            <Button
              key={verb}
              compact
              icon={Plus}
              onClick={() => open({ kind: "verb", verb, stated: {} })}
            >
              {actionType(system, verb)?.label}
            </Button>
          ))}
        {runsClub(member) && state.units.length > 0 && (
          <Button compact icon={Save} onClick={() => open({ kind: "save" })}>
            Save these forces
          </Button>
        )}
      </div>
      <SheetImport screen={screen} />
      {dialog && <Opened screen={screen} dialog={dialog} onClose={() => open(undefined)} />}
    </div>
  );
}
