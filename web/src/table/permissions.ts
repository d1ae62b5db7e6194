// What the server will let this person enter, so that nothing else is offered.
import type { ActionRecord } from "../api/types";
import { type GameScreenProps, may, mayPlay, mayRework, mayUmpire } from "../app/game_screen";

/** Off the line in play, a player enters only in their own what-if, where they may also amend. */
export function mayEnter(screen: GameScreenProps, recent: ActionRecord[]): boolean {
  const { member, branch, game } = screen;
  if (mayUmpire(member) || branch === game.line) return mayPlay(member);
  return recent.some((action) => may(action, "amend"));
}

export function mayActFor(screen: GameScreenProps, side: string | undefined): boolean {
  return mayRework(screen) || screen.member.side === null || screen.member.side === side;
}
