// Adds a unit, or corrects the line that mustered one.
import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { getAll, newKey } from "../api/client";
import type { ActionRecord, Field, Fields, Unit } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { plainField } from "../battle/field_input";
import { actionType, sideName } from "../battle/names";
import { FieldList } from "../table/sheet/field_list";
import { asStated, type Stated, withoutBlanks } from "../table/verbs";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { idFor } from "./ids";

interface Props {
  screen: GameScreenProps;
  onClose: () => void;
}

interface FormProps extends Props {
  start: Stated;
  verb: string;
  save: (stated: Stated, key: string) => Promise<unknown>;
  remove?: () => Promise<unknown>;
}

const USUAL = ["name", "type", "figures", "points"];
const HURT = ["casualties", "status"];
const NOT_ASKED = ["id", "side", "x", "y", "facing"];

function unitFields(
  { system, state }: GameScreenProps,
  side = "",
): Record<"usual" | "hurt" | "others", Field[]> {
  const facts = actionType(system, "unit")?.facts ?? [];
  const usual = ({ name, required }: Field): boolean => required || USUAL.includes(name);
  const asked = facts.filter(
    ({ name, kind }) =>
      !NOT_ASKED.includes(name) && (kind !== "brigade" || state.brigades.length > 0),
  );
  const secret = plainField("secret", "Hidden from all but", {
    kind: "choice",
    choices: [side, "umpire"],
  });
  const hurt = ({ name }: Field): boolean => HURT.includes(name);
  return {
    usual: [...asked.filter(usual), secret],
    hurt: asked.filter(hurt),
    others: asked.filter((field) => !usual(field) && !hurt(field)),
  };
}

function UnitForm({ screen, start, verb, save, remove, onClose }: FormProps): JSX.Element {
  const [stated, setStated] = useState(start);
  const task = useTask();
  const key = useMemo(newKey, [stated]);
  const { usual, hurt, others } = unitFields(screen, start.side);
  const form = { state: screen.state, stated, onChange: setStated };

  function submit(event: Event): void {
    event.preventDefault();
    task.run(() => save(stated, key).then(onClose));
  }

  return (
    <form class="stack" onSubmit={submit}>
      <FieldList {...form} fields={usual} />
      <details class="fold">
        <summary>Arms, ratings and more</summary>
        <FieldList {...form} fields={others} />
      </details>
      <details class="fold" open={HURT.some((name) => start[name])}>
        <summary>Already hurt</summary>
        <FieldList {...form} fields={hurt} />
      </details>
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
      <div class="dialog-foot">
        {remove && (
          <Button
            kind="danger"
            icon={Trash2}
            disabled={task.busy}
            onClick={() => task.run(() => remove().then(onClose))}
          >
            Remove
          </Button>
        )}
        <Button kind="primary" submit disabled={task.busy}>
          {verb}
        </Button>
      </div>
    </form>
  );
}

async function writeOnce(
  screen: GameScreenProps,
  route: string,
  body: object,
  key: string,
): Promise<void> {
  const headers = { "Idempotency-Key": key };
  await screen.write(route, body, { headers });
}

/** It starts as a copy of the side's last unit, since an army is mostly more of the same. */
export function NewUnitDialog(props: Props & { side: string }): JSX.Element {
  const { screen, side, onClose } = props;
  const [units] = useState(screen.state.units);
  const last = units.filter((unit) => unit.side === side).at(-1);
  const start: Stated = last ? { side, type: last.type, figures: String(last.figures) } : { side };

  function save(stated: Stated, key: string): Promise<void> {
    const id = idFor(stated.name || stated.type || "", "unit", units);
    return writeOnce(screen, "/actions", { do: "unit", id, ...withoutBlanks(stated) }, key);
  }

  return (
    <Dialog title={`New unit: ${sideName(screen.state, side)}`} onClose={onClose}>
      <UnitForm {...props} start={start} verb="Add the unit" save={save} />
    </Dialog>
  );
}

function differences(before: Stated, after: Stated): Fields {
  const changed = Object.entries(after).filter(([name, value]) => value !== (before[name] ?? ""));
  return Object.fromEntries(changed.map(([name, value]) => [name, value.trim() || null]));
}

function Correction(props: Props & { unit: Unit; timeline: ActionRecord[] }): JSX.Element {
  const { screen, unit, timeline } = props;
  const live = timeline.filter(({ standing }) => standing === "played");
  const muster = live.find(({ fields }) => fields?.do === "unit" && fields.id === unit.id);
  if (!muster?.fields) {
    return <Notice>This unit came from another. Change it at the table, with Adjust.</Notice>;
  }
  const start = asStated(muster.fields);
  // The record says "side:british" where the form's choice is "british".
  if (start.secret) start.secret = start.secret.replace(/^side:/, "");

  const save = async (stated: Stated, key: string): Promise<void> => {
    const set = differences(start, stated);
    if (Object.keys(set).length > 0)
      await writeOnce(screen, `/actions/${muster.id}/amend`, { set }, key);
  };
  const remove = async (): Promise<void> => {
    const own = live.filter((action) => action === muster || action.fields?.unit === unit.id);
    for (const { id } of own.reverse())
      await writeOnce(screen, `/actions/${id}/retract`, {}, newKey());
  };

  const begun = screen.state.turn > 0;
  return (
    <div class="stack">
      {begun && (
        <Notice tone="warn">
          This corrects how the unit began, and works the battle out again. For a change from now
          on, use Adjust at the table.
        </Notice>
      )}
      <UnitForm
        {...props}
        start={start}
        verb="Save"
        save={save}
        remove={begun ? undefined : remove}
      />
    </div>
  );
}

export function EditUnitDialog(props: Props & { unit: Unit }): JSX.Element {
  const { screen, unit, onClose } = props;
  const timeline = useResource(
    (signal) =>
      getAll<ActionRecord>(`${screen.base}/timeline`, { query: { unit: unit.id }, signal }),
    [unit.id],
  );
  return (
    <Dialog title={unit.name || unit.id} onClose={onClose}>
      <Loaded resource={timeline}>
        {(actions) => <Correction {...props} timeline={actions} />}
      </Loaded>
    </Dialog>
  );
}
