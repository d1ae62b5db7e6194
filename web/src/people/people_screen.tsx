// The club's members, and the ways to add one.
import { Plus, QrCode, Users } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { getAll, path, post } from "../api/client";
import type { ClubInvitation, Membership, Person } from "../api/types";
import { usePolling } from "../api/use_polling";
import { useResource, useTask } from "../api/use_resource";
import { runsClub } from "../app/game_screen";
import { MoveCodeButton } from "../moving/move_code";
import { Button } from "../ui/button";
import { Badge, Notice } from "../ui/notice";
import { Empty, Loaded } from "../ui/states";
import { type Code, CodeDialog, makeCode } from "./code_dialog";
import { OpenCodes } from "./open_codes";

/** Between two readings of a list that people may be joining. */
export const LIST_PAUSE = 2000;
const INVITATIONS = "/people/invitations";

export function PersonLabels({ person }: { person: Person }): JSX.Element {
  return (
    <>
      {person.deputy && <Badge tone="info">Deputy</Badge>}
      {person.removed ? <Badge>Former member</Badge> : !person.signed_in && <Badge>No phone</Badge>}
    </>
  );
}

function AddPerson({ onAdded }: { onAdded: () => void }): JSX.Element {
  const [name, setName] = useState("");
  const task = useTask();

  function submit(event: Event): void {
    event.preventDefault();
    task.run(async () => {
      await post("/people", { name });
      setName("");
      onAdded();
    });
  }

  return (
    <form class="stack tight" onSubmit={submit}>
      <div class="add-heading">
        <input
          aria-label="Name of a member with no phone"
          placeholder="Or add a member by name"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <Button icon={Plus} submit disabled={!name.trim() || task.busy}>
          Add
        </Button>
      </div>
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
    </form>
  );
}

export function PeopleScreen({ member }: { member: Membership }): JSX.Element {
  const keeps = runsClub(member);
  const [code, setCode] = useState<Code>();
  const task = useTask();
  const lists = useResource(
    (signal) =>
      Promise.all([
        getAll<Person>("/people", { signal }),
        keeps ? getAll<ClubInvitation>(INVITATIONS, { signal }) : [],
      ]),
    [code, keeps],
  );
  usePolling(lists, LIST_PAUSE, keeps);
  const invite = (): void =>
    task.run(() => makeCode("Join the club", INVITATIONS, {}).then(setCode));

  return (
    <div class="page narrow stack">
      <div class="row">
        <h1 class="grow list-title">People</h1>
        {keeps && (
          <Button kind="primary" icon={QrCode} disabled={task.busy} onClick={invite}>
            Invite members
          </Button>
        )}
      </div>
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
      {keeps && <AddPerson onAdded={lists.reload} />}
      <Loaded resource={lists}>
        {([people, invitations]) => (
          <>
            {people.length === 0 ? (
              <Empty title="The club has no members yet" icon={Users}>
                <p>Each joins once, with a camera and a name, and is then picked for games.</p>
              </Empty>
            ) : (
              <ul class="plain rows card" aria-label="Members">
                {[...people]
                  .sort((one, other) => Number(one.removed) - Number(other.removed))
                  .map((person) => (
                    <li key={person.id} class="row">
                      <a class="grow" href={path`#/people/${person.id}`}>
                        {person.name}
                      </a>
                      {person.id === member.person && <Badge tone="good">You</Badge>}
                      <PersonLabels person={person} />
                    </li>
                  ))}
              </ul>
            )}
            <OpenCodes
              route={INVITATIONS}
              codes={invitations.map((one) => ({ ...one, label: one.name ?? "Any new member" }))}
              onRevoked={lists.reload}
            />
          </>
        )}
      </Loaded>
      {keeps && <MoveCodeButton />}
      {code && <CodeDialog code={code} onClose={() => setCode(undefined)} />}
    </div>
  );
}
