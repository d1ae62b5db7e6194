// What the frame gives to each of a game's screens.
import type { Options } from "../api/client";
import type {
  ActionRecord,
  Branch,
  Change,
  ChangeWithState,
  Permission,
  Game,
  Membership,
  State,
  System,
} from "../api/types";
import type { Outbox } from "../outbox/outbox";
import { edition } from "./edition";

export interface GameScreenProps {
  game: Game;
  system: System;
  member: Membership;
  branch: string;
  /** All the game's branches, each after its parent. It is kept live. */
  branches: Branch[];
  /** The branch's API path, to which a screen adds "/state" and the like. */
  base: string;
  /** The branch as it stands now. It is kept live. */
  state: State;
  /** Whether `state`, and the branch's reads and previews, come from the copy on this device. */
  local: boolean;
  /** By key: the queued entries that `state` takes account of, with what each came to. */
  applied: ReadonlyMap<string, Change | undefined>;
  /**
   * Posts a change to a route under the branch, or with `query.preview` only tries it. It reaches
   * the line in play if the screen follows that, and the new state is shown at once.
   */
  write: (route: string, body: unknown, options?: Options) => Promise<ChangeWithState>;
  connected: boolean;
  outbox: Outbox;
  /** From the address, after the "?". */
  query: URLSearchParams;
  /** It changes whenever `state` does. Pass it to useResource to reload on every change. */
  head: number;
}

export function mayPlay(member: Membership): boolean {
  return member.role !== "spectator";
}

export function mayUmpire(member: Membership): boolean {
  return member.role === "umpire" || member.role === "owner";
}

/** Whether they start games and keep what is the club's, whatever their role in a game. */
export function runsClub(member: Membership): boolean {
  return member.club_role === "owner" || member.club_role === "deputy";
}

/** A player may rework only a what-if of their own. The server knows whose it is. */
export function mayRework({ member, game, branch }: GameScreenProps): boolean {
  return mayUmpire(member) || (mayPlay(member) && branch !== game.line);
}

/** Whether the server would let this reader do that to the action. */
export function may(action: ActionRecord, permission: Permission): boolean {
  // A replay's record is fixed. Its what-ifs may still need dice.
  if (edition === "replay" && permission !== "answer") return false;
  return action.may?.includes(permission) ?? false;
}
