// QR codes by which people join the game, and the list of those who have.
import { QrCode as QrIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, getAll, path, post, request } from "../api/client";
import type { Seat, State } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { sideName } from "../battle/names";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { capital, clock } from "../ui/words";
import { QrCode } from "./qr_code";

interface Place {
  role: Seat["role"];
  side?: string | null;
  name?: string | null;
}

interface Holder extends Place {
  id: string;
  created: string;
  revoked?: boolean;
}

interface Shown {
  title: string;
  link: string;
  /** The server's addresses on the hall's network. */
  urls: string[];
}

function spellPlace(state: State, { role, side }: Place): string {
  return side ? `${sideName(state, side)} player` : capital(role);
}

function isLoopback(): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
}

function CodeDialog({ shown, onClose }: { shown: Shown; onClose: () => void }): JSX.Element {
  // The address by which this device came is known to work, unless it is the server's own.
  const addresses = isLoopback() && shown.urls.length > 0 ? shown.urls : [location.origin];
  const [address, setAddress] = useState(addresses[0] ?? "");
  const link = address + shown.link;
  return (
    <Dialog title={shown.title} onClose={onClose}>
      <div class="stack">
        {isLoopback() && shown.urls.length === 0 && (
          <Notice tone="warn">
            Phones cannot reach this server yet. Start it with{" "}
            <code>adjutant serve --host 0.0.0.0</code>.
          </Notice>
        )}
        <QrCode text={link} label={`QR code: ${shown.title}`} />
        {addresses.length > 1 && (
          <select
            aria-label="Network"
            value={address}
            onChange={(event) => setAddress(event.currentTarget.value)}
          >
            {addresses.map((url) => (
              <option key={url}>{url}</option>
            ))}
          </select>
        )}
        <label class="field">
          <span class="field-label">Or pass on this link</span>
          <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
        </label>
      </div>
    </Dialog>
  );
}

export function Invitations({ screen }: { screen: GameScreenProps }): JSX.Element {
  const { game, state, seat } = screen;
  const route = path`/games/${game.id}`;
  const [shown, setShown] = useState<Shown>();
  const task = useTask();
  const lists = useResource(
    () => Promise.all([getAll<Holder>(`${route}/members`), getAll<Holder>(`${route}/invitations`)]),
    [shown],
  );
  const places: Place[] = [
    ...state.sides.map(({ id }) => ({ role: "player" as const, side: id })),
    { role: "umpire" },
    { role: "spectator" },
  ];

  function invite({ role, side, name }: Place): void {
    task.run(async () => {
      const body = { role, side: side ?? undefined, name: name ?? undefined };
      const [{ link }, { urls }] = await Promise.all([
        post<{ link: string }>(`${route}/invitations`, body),
        get<{ urls: string[] }>("/addresses"),
      ]);
      setShown({ title: `Join as ${name ?? spellPlace(state, { role, side })}`, link, urls });
    });
  }

  function revoke(list: "members" | "invitations", id: string): void {
    task.run(() => request("DELETE", route + path`/${list}/${id}`).then(lists.reload));
  }

  return (
    <div class="stack">
      <p class="soft">
        Show a code, and they join with their camera and a name. A player logs for their own side;
        an umpire for both.
      </p>
      <div class="choices">
        {places.map((place) => (
          <Button
            key={place.side ?? place.role}
            icon={QrIcon}
            disabled={task.busy}
            onClick={() => invite(place)}
          >
            {spellPlace(state, place)}
          </Button>
        ))}
      </div>
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
      <Loaded resource={lists}>
        {([members, invitations]) => (
          <>
            <h3 class="ruled">At this table</h3>
            <ul class="plain stack tight">
              {members
                .filter(({ revoked }) => !revoked)
                .map((member) => (
                  <li key={member.id} class="row">
                    <span class="grow">
                      <strong>{member.name}</strong>{" "}
                      <span class="soft">{spellPlace(state, member)}</span>
                    </span>
                    <Button compact onClick={() => invite(member)}>
                      New phone
                    </Button>
                    {member.name !== seat.name && (
                      <Button compact kind="danger" onClick={() => revoke("members", member.id)}>
                        Remove
                      </Button>
                    )}
                  </li>
                ))}
              {members.every(({ revoked }) => revoked) && (
                <li class="soft">Nobody has joined yet.</li>
              )}
            </ul>
            {invitations.length > 0 && <h3 class="ruled">Codes that still work</h3>}
            <ul class="plain stack tight">
              {invitations.map((invitation) => (
                <li key={invitation.id} class="row">
                  <span class="grow">
                    {invitation.name ?? spellPlace(state, invitation)}{" "}
                    <span class="soft">made at {clock(invitation.created)}</span>
                  </span>
                  <Button compact onClick={() => revoke("invitations", invitation.id)}>
                    Revoke
                  </Button>
                </li>
              ))}
            </ul>
          </>
        )}
      </Loaded>
      {shown && <CodeDialog shown={shown} onClose={() => setShown(undefined)} />}
    </div>
  );
}
