// Where an invitation's QR code leads: give a name, and join the club or a game.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, newKey, path, post, Refusal, UNAUTHORIZED } from "../api/client";
import { readStored, removeStored, writeStored } from "../api/storage";
import { keepGuestPass, signIn, token } from "../api/token";
import type { Membership, NewMember, NewPerson, Reply } from "../api/types";
import { useResource, useTask } from "../api/use_resource";
import { Masthead } from "../app/masthead";
import { navigate } from "../app/router";
import { takePlace } from "../app/wanted_place";
import { FieldInput, plainField } from "../battle/field_input";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { capital, gameTitle, humanize } from "../ui/words";

type Offer = Reply<"previewInvitation">;

/** A join that was sent and not answered. Sent again with its key, it gets the same token. */
interface Attempt {
  invite: string;
  key: string;
  name: string;
  offer: Offer;
}

interface Props {
  invite: string;
  offer: Offer;
  /** Whoever this device is signed in to the club as. */
  me?: Membership;
}

const NAME = plainField("name", "Your name", { required: true });

function unanswered(invite: string): Attempt | undefined {
  const attempt = readStored<Attempt | undefined>("joining", undefined);
  return attempt?.invite === invite ? attempt : undefined;
}

function describeOffer({ game, role, side }: Offer): string {
  if (!game) return "You join once, with no password, and can then be picked for any game.";
  if (side) return `You are invited to play the side “${humanize(side)}”.`;
  return role === "umpire" ? "You are invited to umpire." : "You are invited to watch.";
}

function arrive(game: string | null): void {
  const home = game ? path`#/games/${game}` : "#/";
  navigate(`./${takePlace(game ?? undefined) ?? home}`, { replace: true });
}

async function join({ invite, offer, me }: Props, name: string): Promise<void> {
  const key = unanswered(invite)?.key ?? newKey();
  writeStored("joining", { invite, key, name, offer } satisfies Attempt);
  const options = { headers: { "Idempotency-Key": key } };
  if (offer.game) {
    const guest = await post<NewMember>("/join", { invite, name }, options);
    keepGuestPass(guest.game, { token: guest.token, title: offer.title, name: guest.name });
  } else {
    const person = await post<NewPerson>("/people/join", { invite, name }, options);
    // Release 0.1.0 kept a guest's token where the member's now goes.
    if (me?.game)
      keepGuestPass(me.game, { token: token.value, title: "An earlier game", name: me.name });
    signIn(person.token);
  }
  removeStored("joining");
  arrive(offer.game);
}

async function joinAsMember(invite: string, game: string): Promise<void> {
  await post("/join/member", { invite });
  keepGuestPass(game);
  arrive(game);
}

function JoinForm(props: Props): JSX.Element {
  const { invite, offer, me } = props;
  const { game } = offer;
  const [name, setName] = useState(unanswered(invite)?.name ?? offer.name ?? "");
  const [asGuest, setAsGuest] = useState(false);
  const task = useTask();
  const mine = !offer.name || offer.name.toLowerCase() === me?.name.toLowerCase();
  const memberName = game && me?.person && mine && !asGuest ? me.name : undefined;
  const fixedName = memberName ?? offer.name;

  function submit(event: Event): void {
    event.preventDefault();
    task.run(() => (game && memberName ? joinAsMember(invite, game) : join(props, name)));
  }

  return (
    <form class="card stack" onSubmit={submit}>
      <h1>{game ? gameTitle(offer) : "The club"}</h1>
      <p>{describeOffer(offer)}</p>
      {fixedName ? (
        <p>
          You will join as <strong>{fixedName}</strong>.
        </p>
      ) : (
        <FieldInput field={NAME} value={name} onChange={setName} />
      )}
      {!game && me?.club_role && (
        <Notice>This device is signed in as {me.name}. Joining takes the place of that.</Notice>
      )}
      {task.error && <Notice tone="bad">{capital(task.error.message)}</Notice>}
      <Button kind="primary" submit disabled={task.busy}>
        {game ? "Join the game" : "Join the club"}
      </Button>
      {!me && (
        <p class="soft small">
          Were you playing already, before the laptop’s address changed? Ask the umpire for the code
          that moves phones, which brings your unsent entries too.
        </p>
      )}
      {memberName && !offer.name && (
        <Button kind="quiet" onClick={() => setAsGuest(true)}>
          Join as a guest instead
        </Button>
      )}
    </form>
  );
}

async function loadOffer(invite: string, signal: AbortSignal): Promise<Props> {
  const me = token.value
    ? await get<Membership>("/me", { signal }).catch((thrown: unknown) => {
        if (thrown instanceof Refusal && thrown.status === UNAUTHORIZED) return undefined;
        throw thrown;
      })
    : undefined;
  // The join whose reply was lost may have used the invitation up.
  const offer =
    unanswered(invite)?.offer ?? (await post<Offer>("/join/preview", { invite }, { signal }));
  return { invite, offer, me };
}

export function JoinScreen({ invite }: { invite: string }): JSX.Element {
  const offer = useResource((signal) => loadOffer(invite, signal), [invite]);
  return (
    <>
      <Masthead />
      <main class="page narrow">
        <Loaded resource={offer}>{(props) => <JoinForm key={props.invite} {...props} />}</Loaded>
      </main>
    </>
  );
}
