// The club's own copies of each system's charts, typed in or read from a spreadsheet.
import { Download, Table } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, path, post, queryString, Refusal } from "../api/client";
import { loadAllSystems, loadSystem } from "../api/systems";
import type { Cells, System } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import { navigate } from "../app/router";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Empty, Loaded } from "../ui/states";
import { counted } from "../ui/words";
import { ChartGrid } from "./chart_grid";
import { FilePicker } from "./file_picker";
import { download } from "./files";

function show(system: string, chart?: string): void {
  navigate(`#/club/charts${queryString({ system, chart })}`, { replace: true });
}

/** The sheet is taken to hold the chart that is shown, unless it fails as that and names its own. */
async function readSheet(route: string, sheet: File, shown?: string): Promise<Cells> {
  const headers = { "Content-Type": "text/csv" };
  try {
    return await post<Cells>(route, sheet, { query: { chart: shown }, headers });
  } catch (first) {
    if (!(first instanceof Refusal)) throw first;
    return post<Cells>(route, sheet, { headers }).catch((second: unknown) => {
      const namesNone =
        second instanceof Refusal && second.problem.field === "chart" && !second.problem.line;
      throw namesNone ? first : second;
    });
  }
}

function SystemCharts({
  system,
  stored,
  name,
}: {
  system: System;
  stored: Cells;
  name: string | null;
}): JSX.Element {
  const route = path`/systems/${system.id}/charts`;
  const [{ cells }, setCells] = useState(stored);
  const [imported, setImported] = useState("");
  const task = useTask();
  const chart = system.charts.find((one) => one.name === name) ?? system.charts[0];
  if (!chart) return <Empty title={`${system.label} has no charts`} icon={Table} />;

  async function importSheet(sheet: File): Promise<void> {
    setImported("");
    const now = await readSheet(route, sheet, chart?.name);
    const before = new Set(cells.map((cell) => JSON.stringify(cell)));
    const changed = now.cells.filter((cell) => !before.has(JSON.stringify(cell)));
    if (changed[0] && !changed.some((cell) => cell.chart === chart?.name))
      show(system.id, changed[0].chart);
    setCells(now);
    setImported(`Read ${sheet.name}. The club now has ${counted(now.cells.length, "cell")}.`);
  }

  return (
    <>
      <div class="chips" role="group" aria-label="Chart">
        {system.charts.map((one) => (
          <button
            key={one.name}
            type="button"
            class="chip"
            aria-pressed={one === chart}
            onClick={() => show(system.id, one.name)}
          >
            {one.label}
          </button>
        ))}
      </div>
      {system.charts.map((one) => (
        <section key={one.name} class="card stack tight" hidden={one !== chart}>
          <h2>{one.label}</h2>
          <p class="soft small">{system.rules.find(({ id }) => id === one.rule)?.text}</p>
          <ChartGrid
            system={system.id}
            chart={one}
            cells={cells.filter((cell) => cell.chart === one.name)}
            onSave={(edits) => post<Cells>(route, { cells: edits }).then(setCells)}
          />
        </section>
      ))}
      <div class="row">
        <FilePicker
          label="Import CSV"
          disabled={task.busy}
          onPick={(sheet) => task.run(() => importSheet(sheet))}
        />
        <Button
          icon={Download}
          disabled={task.busy || cells.length === 0}
          onClick={() =>
            task.run(() => download(`${system.id}-charts.csv`, route, { format: "csv" }))
          }
        >
          Export CSV
        </Button>
        <span role="status">{imported}</span>
      </div>
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
      <p class="soft small">{system.credit}</p>
    </>
  );
}

export function ChartEditor({ query }: { query: URLSearchParams }): JSX.Element {
  const wanted = query.get("system");
  const charts = useResource(
    async (signal) => {
      const systems = await loadAllSystems();
      const system = await loadSystem(wanted ?? systems[0]?.id ?? "");
      const stored = await get<Cells>(path`/systems/${system.id}/charts`, { signal });
      return { systems, system, stored };
    },
    [wanted],
  );
  return (
    <Loaded resource={charts}>
      {({ systems, system, stored }) => (
        <>
          <label class="field chart-system">
            <span class="field-label">Rule system</span>
            <select value={system.id} onChange={(event) => show(event.currentTarget.value)}>
              {systems.map(({ id, label }) => (
                <option key={id} value={id}>
                  {label}
                </option>
              ))}
            </select>
            <span class="field-hint">
              Copy in the charts that the club owns, and new games will use them.
            </span>
          </label>
          <SystemCharts key={system.id} system={system} stored={stored} name={query.get("chart")} />
        </>
      )}
    </Loaded>
  );
}
