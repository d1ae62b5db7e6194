// Queues a change to an action that is already in the journal.
import { path } from "../api/client";
import type { ActionRecord } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import type { PendingWrite } from "./entry";

/** By the last part of its route. */
const TITLES = {
  amend: "Correct",
  move: "Move",
  retract: "Undo",
  restore: "Restore",
  keep: "Keep as played",
  accept: "Accept",
  reveal: "Reveal",
  dispute: "Dispute",
};

export function revise(
  { outbox }: GameScreenProps,
  action: Pick<ActionRecord, "id" | "headline">,
  command: keyof typeof TITLES,
  body: PendingWrite["body"] = {},
): void {
  outbox.add({
    route: path`/actions/${action.id}/${command}`,
    body,
    title: `${TITLES[command]}: ${action.headline}`,
  });
}
