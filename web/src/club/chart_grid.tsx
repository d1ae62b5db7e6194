// One chart as a grid: the club's cells over the published ones.
import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { readStored, removeStored, writeStored } from "../api/storage";
import type { Cell, Chart, Field } from "../api/types";
import { useTask } from "../api/use_resource";
import { Button } from "../ui/button";
import { classes } from "../ui/classes";
import { Badge, Notice } from "../ui/notice";
import { counted, humanize } from "../ui/words";

type Place = Pick<Cell, "row" | "column">;

export interface CellEdit extends Place {
  chart: string;
  /** Null erases the cell. */
  value: string | null;
  made_up: boolean;
}

interface Props {
  system: string;
  chart: Chart;
  /** The club's, in this chart. */
  cells: Cell[];
  onSave: (edits: CellEdit[]) => Promise<unknown>;
}

const keyOf = ({ row, column }: Place): string => JSON.stringify([row, column]);
const inOrder = (one: string, other: string): number =>
  one.localeCompare(other, "en", { numeric: true });

/** The field's choices, or where it has none, the names that are in use. */
function headings(field: Field | null, used: string[]): string[] {
  if (!field) return [""];
  return [...new Set([...field.choices, ...[...used].sort(inOrder)])];
}

function AddHeading({
  field,
  onAdd,
}: {
  field: Field;
  onAdd: (name: string) => void;
}): JSX.Element {
  const [name, setName] = useState("");
  function add(): void {
    onAdd(name.trim());
    setName("");
  }
  return (
    <div class="add-heading">
      <input
        aria-label={`Another ${field.label.toLowerCase()}`}
        placeholder={[field.label, field.examples[0]].filter(Boolean).join(", such as ")}
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <Button icon={Plus} disabled={!name.trim()} onClick={add}>
        Add
      </Button>
    </div>
  );
}

type Typed = [string, Place & { text: string }];

export function ChartGrid({ system, chart, cells, onSave }: Props): JSX.Element {
  // What is typed stays on this device until it is saved or discarded, wherever the reader goes.
  const draft = `chart-draft/${system}/${chart.name}`;
  const [edits, setEdits] = useState(() => new Map(readStored<Typed[]>(draft, [])));
  useLayoutEffect(() => {
    if (edits.size > 0) writeStored(draft, [...edits]);
    else removeStored(draft);
  }, [draft, edits]);
  const [added, setAdded] = useState({ rows: [] as string[], columns: [] as string[] });
  const [madeUp, setMadeUp] = useState(false);
  const [saved, setSaved] = useState(false);
  const task = useTask();
  const own = new Map(cells.map((cell) => [keyOf(cell), cell]));
  const published = new Map(
    chart.published.map((cell) => [keyOf(cell), `${cell.value}${cell.reading ? "†" : ""}`]),
  );
  const known = [...chart.published, ...cells, ...edits.values()];
  const rows = headings(chart.row, [...known.map(({ row }) => row), ...added.rows]);
  const columns = headings(chart.column, [...known.map(({ column }) => column), ...added.columns]);

  function cellInput(place: Place): JSX.Element {
    const key = keyOf(place);
    const stored = String(own.get(key)?.value ?? "");
    const invented = own.get(key)?.made_up && !edits.has(key);
    const label = [humanize(place.row), place.column, invented && "made up"]
      .filter(Boolean)
      .join(", ");
    function edit(text: string): void {
      const next = new Map(edits).set(key, { ...place, text });
      if (text === stored) next.delete(key);
      setEdits(next);
      setSaved(false);
    }
    return (
      <td key={key} class={classes(edits.has(key) && "edited", invented && "made-up")}>
        <input
          aria-label={label}
          autocomplete="off"
          placeholder={published.get(key)}
          value={edits.get(key)?.text ?? stored}
          onInput={(event) => edit(event.currentTarget.value)}
        />
      </td>
    );
  }

  function submit(event: Event): void {
    event.preventDefault();
    const changes = [...edits.values()].map(({ row, column, text }) => ({
      chart: chart.name,
      row,
      column,
      value: text.trim() || null,
      made_up: madeUp,
    }));
    task.run(async () => {
      await onSave(changes);
      // Whatever was typed while these were on their way is still to be saved.
      setEdits((now) => new Map([...now].filter(([key, edit]) => edits.get(key) !== edit)));
      setAdded({ rows: [], columns: [] });
      setSaved(true);
    });
  }

  return (
    <form class="stack tight" onSubmit={submit}>
      <div class="chart-grid">
        <table>
          <thead>
            <tr>
              <th>{chart.row.label}</th>
              {columns.map((column) => (
                <th key={column}>{column ? humanize(column) : chart.value.label}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row}>
                <th scope="row">{humanize(row)}</th>
                {columns.map((column) => cellInput({ row, column }))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="soft small">
        Each cell: {chart.value.label.toLowerCase()}. Values in italics are from the published
        rules, and * marks a made-up one. A blank is asked for when a game needs it.
        {chart.published.some(({ reading }) => reading) &&
          " † is only Adjutant’s reading of the rules."}
      </p>
      {chart.row.choices.length === 0 && (
        <AddHeading
          field={chart.row}
          onAdd={(row) => setAdded({ ...added, rows: [...added.rows, row] })}
        />
      )}
      {chart.column?.choices.length === 0 && (
        <AddHeading
          field={chart.column}
          onAdd={(column) => setAdded({ ...added, columns: [...added.columns, column] })}
        />
      )}
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
      <div class="row">
        <Button kind="primary" submit disabled={edits.size === 0 || task.busy}>
          {edits.size > 0 ? `Save ${counted(edits.size, "cell")}` : "Save"}
        </Button>
        {edits.size > 0 && (
          <Button kind="quiet" onClick={() => setEdits(new Map())}>
            Discard
          </Button>
        )}
        <label class="check">
          <input type="checkbox" checked={madeUp} onChange={() => setMadeUp(!madeUp)} />
          These values are made up
        </label>
        <span role="status">{saved && <Badge tone="good">Saved</Badge>}</span>
      </div>
    </form>
  );
}
