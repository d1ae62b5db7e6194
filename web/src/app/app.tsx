// Chooses the screen for the address.
import { LogOut } from "lucide-preact";
import type { JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";

import { signOut, token } from "../api/token";
import type { Seat } from "../api/types";
import { useWatched } from "../api/watched";
import { ClubScreen } from "../club/club_screen";
import { GamesScreen } from "../games/games_screen";
import { Button, LinkButton } from "../ui/button";
import { Empty, Failed } from "../ui/states";
import { GameFrame } from "./game_frame";
import { Masthead } from "./masthead";
import { type Route, useRoute } from "./router";
import { SignIn } from "./sign_in";

const OWNER: Seat = { name: "owner", role: "owner", side: null, game: null };

export function App(): JSX.Element {
  const route = useRoute();
  const secret = useWatched(token);
  const [error, retry] = useErrorBoundary() as [Error | undefined, () => void];
  const [section, game] = route.segments;

  if (error) return <Failed error={error} retry={retry} />;
  if (!secret) return <SignIn />;
  if (section === "games" && game)
    return <GameFrame key={secret + game} route={route} seat={OWNER} />;

  const tabs = [
    { label: "Games", href: "#/", current: section === undefined },
    { label: "Club", href: "#/club", current: section === "club" },
  ];
  return (
    <>
      <Masthead tabs={tabs}>
        <Button kind="quiet" icon={LogOut} label="Sign out" onClick={signOut} />
      </Masthead>
      <main key={secret}>
        <Screen route={route} />
      </main>
    </>
  );
}

function Screen({ route }: { route: Route }): JSX.Element {
  switch (route.segments[0]) {
    case undefined:
      return <GamesScreen query={route.query} />;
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
