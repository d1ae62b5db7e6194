// Where an invitation's QR code leads: give a name, and take a place at the table.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { path, post } from "../api/client";
import { signIn, token } from "../api/token";
import { useResource, useTask } from "../api/use_resource";
import { Masthead } from "../app/masthead";
import { navigate } from "../app/router";
import { FieldInput, plainField } from "../battle/field_input";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { gameTitle, spell } from "../ui/words";

interface Offer {
  game: string;
  title: string;
  role: "umpire" | "player" | "spectator";
  side: string | null;
  name: string | null;
}

const NAME = plainField("name", "Your name", { required: true });

function spellOffer({ role, side }: Offer): string {
  if (side) return `You are invited to play the side “${spell(side)}”.`;
  return role === "umpire" ? "You are invited to umpire." : "You are invited to watch.";
}

function JoinForm({ invite, offer }: { invite: string; offer: Offer }): JSX.Element {
  const [name, setName] = useState(offer.name ?? "");
  const task = useTask();

  function submit(event: Event): void {
    event.preventDefault();
    task.run(async () => {
      signIn((await post<{ token: string }>("/join", { invite, name })).token);
      navigate(path`./#/games/${offer.game}`, { replace: true });
    });
  }

  return (
    <form class="card stack" onSubmit={submit}>
      <h1>{gameTitle(offer)}</h1>
      <p>{spellOffer(offer)}</p>
      {offer.name ? (
        <p>
          You will join as <strong>{offer.name}</strong>.
        </p>
      ) : (
        <FieldInput field={NAME} value={name} onChange={setName} />
      )}
      {token.value && (
        <Notice>This browser is signed in already. Joining takes the place of that.</Notice>
      )}
      {task.error && <Notice tone="bad">{task.error.message}</Notice>}
      <Button kind="primary" submit disabled={task.busy}>
        Join the game
      </Button>
    </form>
  );
}

export function JoinScreen({ invite }: { invite: string }): JSX.Element {
  const offer = useResource(
    (signal) => post<Offer>("/join/preview", { invite }, { signal }),
    [invite],
  );
  return (
    <>
      <Masthead />
      <main class="page narrow">
        <Loaded resource={offer}>{(value) => <JoinForm invite={invite} offer={value} />}</Loaded>
      </main>
    </>
  );
}
