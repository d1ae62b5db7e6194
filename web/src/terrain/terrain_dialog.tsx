// The umpire draws the table: its size, a photo of it from above, and simple terrain.
import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { path } from "../api/client";
import type { Presentation } from "../api/types";
import { type Task, useTask } from "../api/use_resource";
import { hasServer } from "../app/edition";
import type { GameScreenProps } from "../app/game_screen";
import { FieldInput, plainField } from "../battle/field_input";
import { PhotoPicker } from "../photos/photo_picker";
import { shrink } from "../photos/shrink";
import { deploy } from "../review/deployment";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { humanize } from "../ui/words";
import { keyed, sendBackdrop, setBackdrop } from "./backdrop";
import { Scenery, type Shape, TerrainShape } from "./scenery";

interface Props {
  screen: GameScreenProps;
  shown: Presentation;
}

interface PartProps extends Props {
  task: Task;
  width: number;
  depth: number;
}

type Extent = Pick<Shape, "x" | "y" | "to_x" | "to_y">;

const KINDS: Shape["kind"][] = [
  "wood",
  "hill",
  "field",
  "water",
  "building",
  "road",
  "river",
  "wall",
];
const NAME = plainField("name", "Name, if it has one");
const CORNERS: [keyof Extent, string][] = [
  ["x", "From, across"],
  ["y", "From, down"],
  ["to_x", "To, across"],
  ["to_y", "To, down"],
];

function Inches(props: {
  label: string;
  value: number;
  onChange: (inches: number) => void;
}): JSX.Element {
  return (
    <label class="field">
      <span class="field-label">{props.label}</span>
      <input
        type="number"
        inputMode="numeric"
        min={0}
        defaultValue={props.value}
        key={props.value}
        onChange={(event) => props.onChange(Number(event.currentTarget.value))}
      />
    </label>
  );
}

function Drawing(props: PartProps): JSX.Element {
  const { screen, task, width, depth } = props;
  const [kind, setKind] = useState<Shape["kind"]>("wood");
  const [name, setName] = useState("");
  const [extent, setExtent] = useState<Extent>();

  function spotOf(event: PointerEvent & { currentTarget: Element }): { x: number; y: number } {
    const box = event.currentTarget.getBoundingClientRect();
    const inches = (share: number, most: number): number =>
      Math.round(Math.min(1, Math.max(0, share)) * most);
    return {
      x: inches((event.clientX - box.left) / box.width, width),
      y: inches((event.clientY - box.top) / box.height, depth),
    };
  }

  function add({ x, y, to_x, to_y }: Extent): void {
    const body = { do: "terrain", kind, x, y, "to-x": to_x, "to-y": to_y };
    task.run(async () => {
      await screen.write("/actions", name.trim() ? { ...body, name } : body, keyed());
      setExtent(undefined);
      setName("");
    });
  }

  return (
    <>
      <div class="chips" role="group" aria-label="Kind of terrain">
        {KINDS.map((each) => (
          <button
            key={each}
            type="button"
            class="chip"
            aria-pressed={each === kind}
            onClick={() => setKind(each)}
          >
            {humanize(each)}
          </button>
        ))}
      </div>
      <svg
        class="terrain-table"
        viewBox={`0 0 ${width} ${depth}`}
        role="img"
        aria-label="The table. Drag across it to draw."
        data-repeats
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          const { x, y } = spotOf(event);
          setExtent({ x, y, to_x: x, to_y: y });
        }}
        onPointerMove={(event) => {
          if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
          const { x, y } = spotOf(event);
          setExtent((from) => from && { ...from, to_x: x, to_y: y });
        }}
      >
        <Scenery {...props} />
        {extent && <TerrainShape shape={{ kind, name, ...extent }} />}
      </svg>
      <p class="soft small">Choose a kind, then drag across the table from corner to corner.</p>
      <FieldInput field={NAME} value={name} onChange={setName} />
      <details class="fold">
        <summary>Or give it in inches</summary>
        <div class="terrain-inches">
          {CORNERS.map(([corner, label]) => (
            <Inches
              key={corner}
              label={label}
              value={extent?.[corner] ?? 0}
              onChange={(inches) =>
                setExtent({ x: 0, y: 0, to_x: 0, to_y: 0, ...extent, [corner]: inches })
              }
            />
          ))}
        </div>
      </details>
      <Button kind="primary" disabled={!extent || task.busy} onClick={() => extent && add(extent)}>
        Add the {kind}
      </Button>
    </>
  );
}

function Pieces({ screen, shown, task }: PartProps): JSX.Element {
  return (
    <ul class="plain">
      {shown.terrain.map(({ action, kind, name }) => (
        <li key={action} class="row">
          <span class="grow">{name ? `${name} (${kind})` : humanize(kind)}</span>
          <Button
            compact
            kind="quiet"
            icon={Trash2}
            label={`Remove ${name || kind}`}
            disabled={task.busy}
            onClick={() => task.run(() => screen.write(path`/actions/${action}/retract`, {}))}
          />
        </li>
      ))}
    </ul>
  );
}

function TableAndPhoto({
  screen,
  shown: { backdrop },
  task,
  width,
  depth,
}: PartProps): JSX.Element {
  const change = (changes: Partial<typeof backdrop>): void =>
    task.run(() => setBackdrop(screen, { ...backdrop, ...changes }));
  return (
    <>
      <h3 class="ruled">The table</h3>
      <div class="terrain-inches">
        <Inches label="Inches wide" value={width} onChange={(to) => change({ width: to })} />
        <Inches label="Inches deep" value={depth} onChange={(to) => change({ depth: to })} />
      </div>
      {hasServer && (
        <div class="row">
          <PhotoPicker
            disabled={task.busy}
            onPick={(file) =>
              task.run(async () => sendBackdrop(screen, await shrink(file), backdrop))
            }
          >
            Photo from above
          </PhotoPicker>
          {backdrop.image && (
            <Button compact disabled={task.busy} onClick={() => change({ image: null })}>
              No photo
            </Button>
          )}
        </div>
      )}
    </>
  );
}

export function TerrainDialog(props: Props & { onClose: () => void }): JSX.Element {
  const task = useTask();
  const { width, depth } = deploy(props.screen.state, props.shown);
  const parts = { ...props, task, width, depth };
  return (
    <Dialog title="Terrain and backdrop" onClose={props.onClose}>
      <div class="stack tight">
        <Drawing {...parts} />
        {task.error && <Notice tone="bad">{task.error.message}</Notice>}
        <Pieces {...parts} />
        <TableAndPhoto {...parts} />
      </div>
    </Dialog>
  );
}
