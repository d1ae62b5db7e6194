// Every screen and position has its own address, in the fragment: #/games/g/main/review?at=a12
import { path, type Query, queryString } from "../api/client";
import { signIn } from "../api/token";
import { useWatched, Watched } from "../api/watched";
import { takePlace } from "./wanted_place";

export interface Route {
  segments: string[];
  query: URLSearchParams;
  /** The code of an invitation, whose link ends in #invite=CODE. */
  invite?: string;
  /** The id of a key, when a phone is moving here from an old address. */
  arrive?: string;
  /** The page was loaded at this address, as from a bookmark. */
  initial?: boolean;
}

export type GameScreen = "table" | "review" | "what-if" | "audit" | "setup" | "paper";

export function gameHref(game: string, branch: string, screen: GameScreen, query?: Query): string {
  return path`#/games/${game}/${branch}/${screen}` + queryString(query);
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

function given(name: "token" | "invite" | "arrive"): string | undefined {
  if (location.hash.startsWith("#/")) return undefined;
  return new URLSearchParams(location.hash.slice(1)).get(name) ?? undefined;
}

/** A token in the address is taken out at once, so that it is not bookmarked or passed on. */
function takeToken(): void {
  const secret = given("token");
  if (!secret) return;
  history.replaceState(null, "", takePlace() ?? "#/");
  signIn(secret);
}

function read(): Route {
  takeToken();
  const [where = "", ...query] = location.hash.slice(1).split("?");
  return {
    segments: where.split("/").filter(Boolean).map(decode),
    query: new URLSearchParams(query.join("?")),
    invite: given("invite"),
    arrive: given("arrive"),
  };
}

const route = new Watched<Route>({ ...read(), initial: true });
addEventListener("hashchange", () => route.set(read()));

export function useRoute(): Route {
  return useWatched(route);
}

/** With `replace`, as when scrubbing, the Back button skips the address that is left. */
export function navigate(href: string, { replace = false } = {}): void {
  if (replace) history.replaceState(null, "", href);
  else history.pushState(null, "", href);
  route.set(read());
}
