// The app with no server, in which whoever holds the phone is the umpire of every game.
import type { JSX } from "preact";

import type { Membership } from "../api/types";
import { GameFrame } from "../app/game_frame";
import { Masthead } from "../app/masthead";
import { useRoute } from "../app/router";
import { NewGameScreen } from "../setup/new_game_screen";
import { HomeScreen } from "./home_screen";
import { SaveBar } from "./saving";

const OWNER: Membership = { name: "owner", role: "owner", game: null, side: null, id: null };

export function StandaloneApp(): JSX.Element {
  const route = useRoute();
  const [section, game] = route.segments;
  if (section === "games" && game) {
    return <GameFrame key={game} route={route} member={OWNER} banner={<SaveBar id={game} />} />;
  }
  return (
    <>
      <Masthead />
      <main>{section === "new" ? <NewGameScreen /> : <HomeScreen />}</main>
    </>
  );
}
