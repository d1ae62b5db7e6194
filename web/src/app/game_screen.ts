// What the frame gives to each of a game's screens.
import type { Game, Seat, State, System } from "../api/types";
import type { Outbox } from "../outbox/outbox";

export interface GameScreenProps {
  game: Game;
  system: System;
  seat: Seat;
  branch: string;
  /** The branch's API path, to which a screen adds "/state" and the like. */
  base: string;
  /** The branch as it stands now. It is kept live. */
  state: State;
  /** Takes the state in the reply to a write, ahead of the stream. */
  onState: (state: State) => void;
  connected: boolean;
  outbox: Outbox;
  /** From the address, after the "?". */
  query: URLSearchParams;
  /** Goes up whenever the branch changes: make it an input of useResource. */
  news: number;
}

export function mayPlay(seat: Seat): boolean {
  return seat.role !== "spectator";
}

export function mayUmpire(seat: Seat): boolean {
  return seat.role === "umpire" || seat.role === "owner";
}

/** A player may rework only a what-if of their own. The server knows whose it is. */
export function mayRework({ seat, game, branch }: GameScreenProps): boolean {
  return mayUmpire(seat) || (mayPlay(seat) && branch !== game.line);
}
