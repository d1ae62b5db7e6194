// Chooses the screen for the address, and for who is signed in.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { get, path, Refusal, UNAUTHORIZED } from "../api/client";
import { guestPasses, keepGuestPass, refusedToken, token, tokenFor } from "../api/token";
import type { Membership } from "../api/types";
import { usePolling } from "../api/use_polling";
import { useResource } from "../api/use_resource";
import { useWatched } from "../api/watched";
import { ClubScreen } from "../club/club_screen";
import { GamesScreen } from "../games/games_screen";
import { GuestGames } from "../games/guest_games";
import { ArrivalScreen } from "../moving/arrival_screen";
import { orKept } from "../offline/kept";
import { UnsentEntries } from "../offline/unsent_entries";
import { PeopleScreen } from "../people/people_screen";
import { PersonScreen } from "../people/person_screen";
import { CampaignScreen } from "../season/campaign_screen";
import { SeasonScreen } from "../season/season_screen";
import { JoinScreen } from "../setup/join_screen";
import { NewGameScreen } from "../setup/new_game_screen";
import { LinkButton } from "../ui/button";
import { Empty, Loaded, Loading } from "../ui/states";
import { GameFrame } from "./game_frame";
import { runsClub } from "./game_screen";
import { Masthead, type Tab } from "./masthead";
import { type Route, useRoute } from "./router";
import { SignIn } from "./sign_in";
import { SignOut } from "./sign_out";

const FORBIDDEN = 403;
/** How often a member's phone asks whether they have been picked for the game that it shows. */
const ROLE_PAUSE = 5000;
const SIGNED_OUT =
  "This device has been signed out: you were removed, or have moved to another phone. Entries that it has not sent are kept until you join again.";

export function App(): JSX.Element {
  const route = useRoute();
  const game = route.segments[0] === "games" ? route.segments[1] : undefined;
  useWatched(token);
  const guest = Object.keys(useWatched(guestPasses)).length > 0;
  const secret = tokenFor(game);

  if (route.arrive) return <ArrivalScreen keyId={route.arrive} />;
  if (route.invite) return <JoinScreen invite={route.invite} />;
  if (secret) return <SignedIn key={`${secret} ${game ?? ""}`} route={route} game={game} />;
  if (game || !guest) return <SignIn />;
  return (
    <>
      <Masthead>
        <SignOut />
      </Masthead>
      <main>
        <UnsentEntries />
        <div class="page narrow">
          <GuestGames />
        </div>
      </main>
    </>
  );
}

function tabsFor(member: Membership, section?: string): Tab[] {
  if (member.game) return [];
  const tabs = [
    { label: "Games", href: "#/", current: section === undefined },
    { label: "Season", href: "#/season", current: section === "season" },
    { label: "People", href: "#/people", current: section === "people" },
  ];
  const club = { label: "Club", href: "#/club", current: section === "club" };
  return runsClub(member) ? [...tabs, club] : tabs;
}

function SignedIn({ route, game }: { route: Route; game?: string }): JSX.Element {
  const me = useResource((signal) => {
    const asked = game ? path`/games/${game}/me` : "/me";
    return orKept(`${tokenFor(game)} ${asked}`, () => get<Membership>(asked, { signal }));
  }, []);
  const member = me.value;
  usePolling(me, ROLE_PAUSE, !!member?.person);

  const status = me.error instanceof Refusal ? me.error.status : undefined;
  const refused = useWatched(refusedToken) === tokenFor(game) || status === UNAUTHORIZED;
  // A dead pass must not stand in the way of the token that this device has for the whole club.
  useEffect(() => {
    if (refused && game && token.value && tokenFor(game) !== token.value) keepGuestPass(game);
  }, [refused]);

  if (refused) return <SignIn reason={SIGNED_OUT} />;
  if (status === FORBIDDEN) return <SignIn reason="You have not joined this game." />;
  if (member && game) {
    // Another role may see other secrets, so nothing that was loaded is kept.
    return <GameFrame key={`${member.role} ${member.side ?? ""}`} route={route} member={member} />;
  }
  return (
    <>
      <Masthead tabs={member ? tabsFor(member, route.segments[0]) : []}>
        <SignOut member={member} />
      </Masthead>
      <main>
        {!game && <UnsentEntries />}
        {member ? (
          <Screen route={route} member={member} />
        ) : (
          <Loaded resource={me}>{() => <Loading />}</Loaded>
        )}
      </main>
    </>
  );
}

function Screen({ route, member }: { route: Route; member: Membership }): JSX.Element {
  const [section, id] = route.segments;
  if (member.game) {
    return (
      <div class="page narrow">
        <Empty title={`Welcome, ${member.name}`}>
          <LinkButton kind="primary" href={`#/games/${member.game}`}>
            Go to your game
          </LinkButton>
        </Empty>
        <GuestGames />
      </div>
    );
  }
  if (section === undefined) return <GamesScreen query={route.query} member={member} />;
  if (section === "season") {
    return id ? (
      <CampaignScreen key={id} id={id} member={member} />
    ) : (
      <SeasonScreen member={member} />
    );
  }
  if (section === "people") {
    return id ? (
      <PersonScreen key={id} id={id} member={member} />
    ) : (
      <PeopleScreen member={member} />
    );
  }
  if (section === "new" && runsClub(member)) return <NewGameScreen />;
  if (section === "club" && runsClub(member)) {
    return <ClubScreen segments={route.segments.slice(1)} query={route.query} member={member} />;
  }
  return (
    <Empty title="There is no such page">
      <LinkButton href="#/">See the games</LinkButton>
    </Empty>
  );
}
