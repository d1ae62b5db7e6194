// What can be done about a member: by themselves, by a deputy, or by the owner.
import { QrCode } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { path, post, request, send } from "../api/client";
import type { Membership, Person } from "../api/types";
import { useTask } from "../api/use_resource";
import { FieldInput, plainField } from "../battle/field_input";
import { Button } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm_dialog";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { type Code, CodeDialog, makeCode } from "./code_dialog";

interface Props {
  person: Person;
  member: Membership;
  onChanged: () => void;
}

function RenameDialog({
  person,
  onChanged,
  onClose,
}: Props & { onClose: () => void }): JSX.Element {
  const [name, setName] = useState(person.name);
  const task = useTask();

  function submit(event: Event): void {
    event.preventDefault();
    task.run(() =>
      send("PATCH", path`/people/${person.id}`, { name })
        .then(onChanged)
        .then(onClose),
    );
  }

  return (
    <Dialog title={`Rename ${person.name}`} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <FieldInput
          field={plainField("name", "Name", { required: true })}
          value={name}
          onChange={setName}
        />
        {task.error && <Notice tone="bad">{task.error.message}</Notice>}
        <Button kind="primary" submit disabled={task.busy}>
          Save
        </Button>
      </form>
    </Dialog>
  );
}

export function PersonTools(props: Props): JSX.Element | null {
  const { person, member, onChanged } = props;
  const [asking, ask] = useState<"rename" | "sign-out" | "remove">();
  const [code, setCode] = useState<Code>();
  const task = useTask();
  const route = path`/people/${person.id}`;
  const own = member.person === person.id;
  const owner = member.club_role === "owner";
  if (!own && !owner && (member.club_role !== "deputy" || person.deputy)) return null;

  const close = (): void => ask(undefined);
  const invite = (): Promise<void> =>
    makeCode(`Sign in as ${person.name}`, "/people/invitations", { person: person.id }).then(
      setCode,
    );
  const appoint = (): Promise<void> =>
    send("PATCH", route, { deputy: !person.deputy }).then(onChanged);
  return (
    <>
      <div class="row">
        <Button compact icon={QrCode} disabled={task.busy} onClick={() => task.run(invite)}>
          {person.removed ? "Invite back" : "New phone"}
        </Button>
        <Button compact onClick={() => ask("rename")}>
          Rename
        </Button>
        {owner && !person.removed && (
          <Button compact disabled={task.busy} onClick={() => task.run(appoint)}>
            {person.deputy ? "Make an ordinary member" : "Make a deputy"}
          </Button>
        )}
        {!own && person.signed_in && (
          <Button compact onClick={() => ask("sign-out")}>
            Lost phone
          </Button>
        )}
        {!own && !person.removed && (
          <Button compact kind="danger" onClick={() => ask("remove")}>
            Remove
          </Button>
        )}
      </div>
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
      {code && <CodeDialog code={code} onClose={() => setCode(undefined)} />}
      {asking === "rename" && <RenameDialog {...props} onClose={close} />}
      {asking === "sign-out" && (
        <ConfirmDialog
          title={`Sign ${person.name}’s phone out?`}
          verb="Yes, sign it out"
          onConfirm={() => post(`${route}/sign-out`, {}).then(onChanged)}
          onClose={close}
        >
          They stay a member, and come back by “New phone”.
        </ConfirmDialog>
      )}
      {asking === "remove" && (
        <ConfirmDialog
          title={`Remove ${person.name} from the club?`}
          verb={`Yes, remove ${person.name}`}
          onConfirm={() => request("DELETE", route).then(onChanged)}
          onClose={close}
        >
          Their phone is signed out, and the open codes for the club and for their games stop
          working. Their results stay, and they can be invited back.
        </ConfirmDialog>
      )}
    </>
  );
}
