// Who is at a game: members who are picked for it, and guests who join by a QR code.
import { QrCode } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { getAll, path, request } from "../api/client";
import type { Invitation, Member, Membership, State } from "../api/types";
import { usePolling } from "../api/use_polling";
import { useResource, useTask } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { FieldInput, plainField } from "../battle/field_input";
import { sideName } from "../battle/names";
import { MoveCodeButton } from "../moving/move_code";
import { type Code, CodeDialog, makeCode } from "../people/code_dialog";
import { OpenCodes } from "../people/open_codes";
import { LIST_PAUSE } from "../people/people_screen";
import { Button } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm_dialog";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { capital } from "../ui/words";
import { MemberPicker } from "./member_picker";

interface Role {
  role: Membership["role"];
  side?: string | null;
  name?: string | null;
}

const ONE_NAME = plainField("name", "For one person only", {
  examples: ["Their name in the game"],
});

function describeRole(state: State, { role, side }: Role): string {
  if (!side) return capital(role);
  return role === "umpire"
    ? `Umpire, playing ${sideName(state, side)}`
    : `${sideName(state, side)} player`;
}

/** The latest place of each guest who was removed and has not come back. */
function removedGuests(members: Member[]): Member[] {
  const latest = new Map(members.map((member) => [member.name.toLowerCase(), member]));
  return [...latest.values()].filter(({ revoked, person }) => revoked && !person);
}

export function Invitations({ screen }: { screen: GameScreenProps }): JSX.Element {
  const { game, state } = screen;
  const route = path`/games/${game.id}`;
  const [code, setCode] = useState<Code>();
  const [removing, setRemoving] = useState<Member>();
  const [onlyFor, setOnlyFor] = useState("");
  const task = useTask();
  const lists = useResource(
    (signal) =>
      Promise.all([
        getAll<Member>(`${route}/members`, { signal }),
        getAll<Invitation>(`${route}/invitations`, { signal }),
      ]),
    [code],
  );
  usePolling(lists, LIST_PAUSE);
  const present = lists.value?.[0].filter(({ revoked }) => !revoked) ?? [];
  const sideless = present.filter(({ side }) => side && !state.sides.some(({ id }) => id === side));
  const roles: Role[] = [
    ...state.sides.map(({ id }) => ({ role: "player" as const, side: id })),
    { role: "umpire" },
    { role: "spectator" },
  ];

  function invite({ role, side, name }: Role): void {
    const title = `Join as ${name ?? describeRole(state, { role, side })}`;
    task.run(async () => {
      setCode(await makeCode(title, `${route}/invitations`, { role, side, name }));
      setOnlyFor("");
    });
  }

  const row = (member: Member): JSX.Element => (
    <li key={member.id} class="row">
      <span class="grow">
        <strong>{member.name}</strong>{" "}
        <span class="soft">{member.revoked ? "Removed" : describeRole(state, member)}</span>
      </span>
      {!member.person && (
        <Button compact onClick={() => invite(member)}>
          {member.revoked ? "Invite back" : "New phone"}
        </Button>
      )}
      {!member.revoked && member.id !== screen.member.id && (
        <Button compact kind="danger" onClick={() => setRemoving(member)}>
          Remove
        </Button>
      )}
    </li>
  );

  return (
    <div class="stack">
      <p class="soft">
        A player logs for their own side, and a side may have several. An umpire logs for both, and
        sees every secret.
      </p>
      {sideless.map(({ id, name, side }) => (
        <Notice key={id} tone="warn">
          {name} plays {capital(side ?? "")}, which is no longer a side in this game. Give them
          another.
        </Notice>
      ))}
      {screen.member.club_role && (
        <MemberPicker screen={screen} present={present} onPicked={lists.reload} />
      )}
      <h2 class="ruled">Show a code</h2>
      <p class="soft small">A guest joins this one game with their camera and a name.</p>
      <div class="choices">
        {roles.map((offered) => (
          <Button
            key={offered.side ?? offered.role}
            icon={QrCode}
            disabled={task.busy}
            onClick={() => invite({ ...offered, name: onlyFor.trim() || undefined })}
          >
            {describeRole(state, offered)}
          </Button>
        ))}
      </div>
      <FieldInput field={ONE_NAME} value={onlyFor} onChange={setOnlyFor} />
      <MoveCodeButton />
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
      <Loaded resource={lists}>
        {([members, invitations]) => (
          <>
            <h2 class="ruled">At this table</h2>
            <ul class="plain rows" aria-label="At this table">
              {present.map(row)}
              {present.length === 0 && <li class="soft">Nobody has joined yet.</li>}
              {removedGuests(members).map(row)}
            </ul>
            <OpenCodes
              route={`${route}/invitations`}
              codes={invitations.map((one) => ({
                ...one,
                label: one.name ?? describeRole(state, one),
              }))}
              onRevoked={lists.reload}
            />
          </>
        )}
      </Loaded>
      {code && <CodeDialog code={code} onClose={() => setCode(undefined)} />}
      {removing && (
        <ConfirmDialog
          title={`Remove ${removing.name} from this game?`}
          verb={`Yes, remove ${removing.name}`}
          onConfirm={() =>
            request("DELETE", route + path`/members/${removing.id}`).then(lists.reload)
          }
          onClose={() => setRemoving(undefined)}
        >
          The codes by which they could come back stop working, so show a new one to anyone who has
          yet to join. Their entries stay, and you can bring them back.
        </ConfirmDialog>
      )}
    </div>
  );
}
