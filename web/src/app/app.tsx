// Chooses the screen for the address, and for who is signed in.
import { LogOut } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";

import { get, Refusal, UNAUTHORIZED } from "../api/client";
import { signOut, token } from "../api/token";
import type { Seat } from "../api/types";
import { useResource } from "../api/use_resource";
import { useWatched } from "../api/watched";
import { ClubScreen } from "../club/club_screen";
import { GamesScreen } from "../games/games_screen";
import { JoinScreen } from "../setup/join_screen";
import { NewGameScreen } from "../setup/new_game_screen";
import { Button, LinkButton } from "../ui/button";
import { Empty, Failed, Loaded, Loading } from "../ui/states";
import { GameFrame } from "./game_frame";
import { Masthead } from "./masthead";
import { type Route, useRoute } from "./router";
import { SignIn } from "./sign_in";

export function App(): JSX.Element {
  const route = useRoute();
  const secret = useWatched(token);
  const [error, retry] = useErrorBoundary() as [Error | undefined, () => void];

  const place = route.segments.join("/");
  useEffect(() => {
    scrollTo(0, 0);
  }, [place]);

  if (error) return <Failed error={error} retry={retry} />;
  if (route.invite) return <JoinScreen invite={route.invite} />;
  return secret ? <SignedIn key={secret} route={route} /> : <SignIn />;
}

function SignedIn({ route }: { route: Route }): JSX.Element {
  const me = useResource((signal) => get<Seat>("/me", { signal }), []);
  const seat = me.value;
  const [section, game] = route.segments;

  if (me.error instanceof Refusal && me.error.status === UNAUTHORIZED) return <SignIn lapsed />;
  if (seat && section === "games" && game)
    return <GameFrame key={game} route={route} seat={seat} />;

  const tabs = [
    { label: "Games", href: "#/", current: section === undefined },
    { label: "Club", href: "#/club", current: section === "club" },
  ];
  return (
    <>
      <Masthead tabs={seat?.role === "owner" ? tabs : []}>
        <Button kind="quiet" icon={LogOut} label="Sign out" onClick={signOut} />
      </Masthead>
      <main>
        {seat ? (
          <Screen route={route} seat={seat} />
        ) : (
          <Loaded resource={me}>{() => <Loading />}</Loaded>
        )}
      </main>
    </>
  );
}

function Screen({ route, seat }: { route: Route; seat: Seat }): JSX.Element {
  if (seat.game) {
    return (
      <Empty title={`Welcome, ${seat.name}`}>
        <LinkButton kind="primary" href={`#/games/${seat.game}`}>
          Go to your game
        </LinkButton>
      </Empty>
    );
  }
  switch (route.segments[0]) {
    case undefined:
      return <GamesScreen query={route.query} />;
    case "new":
      return <NewGameScreen />;
    case "club":
      return <ClubScreen segments={route.segments.slice(1)} query={route.query} />;
    default:
      return (
        <Empty title="There is no such page">
          <LinkButton href="#/">See the games</LinkButton>
        </Empty>
      );
  }
}
