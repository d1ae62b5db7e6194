// Blank lines for a scribe with a pencil, and what to write down for each of the system's actions.
import type { JSX } from "preact";

import type { ActionType, System } from "../api/types";
import { humanize } from "../ui/words";

const COLUMNS = ["Turn", "Phase", "Unit", "Action", "Target", "Range, cover…", "Dice", "Result"];
const LINES = 26;

function labels(described: { label: string }[]): string {
  return described.map(({ label }) => label).join("; ");
}

function Reminder({ type }: { type: ActionType }): JSX.Element {
  return (
    <tr>
      <th scope="row">{type.label}</th>
      <td>{labels([...type.facts.filter(({ kind }) => kind !== "unit"), ...type.decisions])}</td>
      <td>{labels(type.steps)}</td>
    </tr>
  );
}

export function LogSheet({ about, system }: { about: string; system: System }): JSX.Element {
  return (
    <>
      <section class="paper-sheet">
        <h2>Log sheet</h2>
        <p>{about}</p>
        <p>One line for each action, in the order played. Write every die, or else the hits.</p>
        <table class="paper-log">
          <thead>
            <tr>
              {COLUMNS.map((column) => (
                <th key={column}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {Array.from({ length: LINES }, (_, line) => (
              <tr key={line}>
                {COLUMNS.map((column) => (
                  <td key={column} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <section class="paper-sheet">
        <h2>What to write down</h2>
        {system.phases.length > 0 && <p>Phases: {system.phases.map(humanize).join(", ")}.</p>}
        <table>
          <thead>
            <tr>
              <th>Action</th>
              <th>Where it applies</th>
              <th>Dice</th>
            </tr>
          </thead>
          <tbody>
            {system.actions
              .filter(({ shared }) => !shared)
              .map((type) => (
                <Reminder key={type.name} type={type} />
              ))}
          </tbody>
        </table>
      </section>
    </>
  );
}
