// The orders of battle that the club has saved, for every rule system.
import { Users } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { getAll, path, request } from "../api/client";
import { loadSystem, loadSystems } from "../api/systems";
import type { Forces, System } from "../api/types";
import { useResource } from "../api/use_resource";
import { Button } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm_dialog";
import { Empty, Loaded } from "../ui/states";
import { counted } from "../ui/words";
import { ForcesDialog } from "./forces_dialog";

interface Saved {
  system: System;
  forces: Forces;
}

async function loadSaved(signal: AbortSignal): Promise<Saved[]> {
  const lists = (await loadSystems()).map(async ({ id }) => {
    const all = await getAll<Forces>(path`/systems/${id}/forces`, { signal });
    return Promise.all(all.map(async (forces) => ({ system: await loadSystem(id), forces })));
  });
  return (await Promise.all(lists)).flat();
}

function describeSize({ actions }: Forces): string {
  const units = actions.filter((action) => action.do === "unit");
  const figures = units.reduce((sum, unit) => sum + Number(unit.figures ?? 0), 0);
  return `${counted(units.length, "unit")}, ${counted(figures, "figure")}`;
}

export function SavedForces(): JSX.Element {
  const saved = useResource(loadSaved, []);
  const [opened, open] = useState<Saved>();
  const [deleting, setDeleting] = useState<Saved>();

  const row = (one: Saved): JSX.Element => (
    <li key={`${one.system.id}/${one.forces.name}`} class="row">
      <span class="grow">
        <b>{one.forces.name}</b>{" "}
        <span class="soft small">
          {one.system.label} · {describeSize(one.forces)}
        </span>
      </span>
      <Button compact onClick={() => open(one)}>
        Open
      </Button>
      <Button compact kind="danger" onClick={() => setDeleting(one)}>
        Delete
      </Button>
    </li>
  );

  return (
    <>
      <Loaded resource={saved}>
        {(all) =>
          all.length === 0 ? (
            <Empty title="No forces have been saved" icon={Users}>
              <p>Save them from a game’s Set up screen, and each new game will offer them.</p>
            </Empty>
          ) : (
            <ul class="plain rows card">{all.map(row)}</ul>
          )
        }
      </Loaded>
      {opened && (
        <ForcesDialog {...opened} onSaved={saved.reload} onClose={() => open(undefined)} />
      )}
      {deleting && (
        <ConfirmDialog
          title={`Delete “${deleting.forces.name}”?`}
          verb="Yes, delete them"
          onConfirm={() =>
            request(
              "DELETE",
              path`/systems/${deleting.system.id}/forces/${deleting.forces.name}`,
            ).then(saved.reload)
          }
          onClose={() => setDeleting(undefined)}
        >
          Games that began with these forces keep them.
        </ConfirmDialog>
      )}
    </>
  );
}
