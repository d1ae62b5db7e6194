// The league table, for all time or between two days, and the club's points for it.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, path, send } from "../api/client";
import type { League, Membership } from "../api/types";
import { useResource } from "../api/use_resource";
import { runsClub } from "../app/game_screen";
import { FieldInput, plainField } from "../battle/field_input";
import { Button } from "../ui/button";
import { FormDialog } from "../ui/form_dialog";
import { Failed, Loaded } from "../ui/states";
import { counted } from "../ui/words";
import { DayField, PublishedField } from "./fields";

const RESULTS = ["win", "draw", "loss"] as const;
const COUNTS = [
  ["won", "Won"],
  ["drawn", "Drew"],
  ["lost", "Lost"],
  ["points", "Points"],
] as const;

function PointsDialog(props: {
  league: League;
  onSaved: () => void;
  onClose: () => void;
}): JSX.Element {
  const { league, onSaved, onClose } = props;
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [published, setPublished] = useState(league.published);
  const points = Object.fromEntries(
    Object.entries(typed).map(([name, text]) => [
      name,
      Number.isNaN(Number(text)) ? text : Number(text),
    ]),
  );
  return (
    <FormDialog
      title="The league’s points"
      verb="Save"
      onSave={() => send("PATCH", "/league", { ...points, published }).then(onSaved)}
      onClose={onClose}
    >
      {RESULTS.map((name) => (
        <FieldInput
          key={name}
          field={plainField(name, `For a ${name}`, { kind: "number", required: true })}
          value={typed[name] ?? String(league[name])}
          onChange={(text) => setTyped({ ...typed, [name]: text })}
        />
      ))}
      <PublishedField value={published} onChange={setPublished} />
    </FormDialog>
  );
}

function Standings({ standings }: League): JSX.Element {
  if (standings.length === 0)
    return <p class="soft">No game with players has ended in this time.</p>;
  return (
    <div class="card">
      <table class="season-table" aria-label="League table">
        <thead>
          <tr>
            <th scope="col" class="season-name">
              Player
            </th>
            {COUNTS.map(([name, label]) => (
              <th key={name} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {standings.map((row) => (
            <tr key={row.person ?? row.name}>
              <th scope="row" class="season-name">
                {row.rank}.{" "}
                {row.person ? (
                  <a href={path`#/people/${row.person}`}>{row.name}</a>
                ) : (
                  `${row.name} (guest)`
                )}
              </th>
              {COUNTS.map(([name]) => (
                <td key={name}>{row[name]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function LeagueTable({ member }: { member: Membership }): JSX.Element {
  const [from, setFrom] = useState("");
  const [to, setTo] = useState("");
  const [editing, setEditing] = useState(false);
  const table = useResource(
    (signal) => get<League>("/league", { query: { from, to }, signal }),
    [from, to],
  );
  return (
    <Loaded resource={table}>
      {(league) => (
        <div class="stack tight">
          <div class="season-fields">
            <DayField label="From" value={from} onChange={setFrom} />
            <DayField label="To" value={to} onChange={setTo} />
          </div>
          {table.error ? (
            <Failed error={table.error} retry={table.reload} />
          ) : (
            <Standings {...league} />
          )}
          <div class="row">
            <p class="soft small grow">
              {counted(league.win, "point")} for a win, {league.draw} for a draw and {league.loss}{" "}
              for a loss. Tests and generated battles do not count.
            </p>
            {runsClub(member) && (
              <Button compact onClick={() => setEditing(true)}>
                Change the points
              </Button>
            )}
          </div>
          {editing && (
            <PointsDialog
              league={league}
              onSaved={table.reload}
              onClose={() => setEditing(false)}
            />
          )}
        </div>
      )}
    </Loaded>
  );
}
