// Finds what other scribes have entered, unseen by this one, that bears on an entry.
import { get, getAll, path } from "../api/client";
import type { Play } from "../api/types";
import { capital } from "../ui/words";
import { type Errand, THE_PHASE, THE_TURN } from "./entry";

interface LogEvent {
  position: number;
  kind: string;
  author: string;
  action: string | null;
}

const DEEDS: Record<string, string | undefined> = {
  declared: "entered",
  rolled: "gave the dice for",
  chose: "made a choice in",
  ruled: "ruled on",
  amended: "corrected",
  retracted: "undid",
};
const HARMLESS_VERBS = ["note", "place"];
const PATIENCE = 15_000;

function concernsOf(play: Play): string[] {
  const verb = play.fields?.do ?? "";
  if (verb === "turn" || verb === "end") return [play.id, THE_TURN, THE_PHASE];
  if (verb === "phase") return [play.id, THE_PHASE];
  return HARMLESS_VERBS.includes(verb) ? [] : [play.id, ...play.units];
}

/** Each clash is a sentence. `head` is how far the log was read. */
export async function findClashes(
  base: string,
  errand: Errand,
  isOurs: (position: number) => boolean,
): Promise<{ clashes: string[]; head: number }> {
  const { head } = await get<{ head: number }>(base, { patience: PATIENCE });
  if (errand.concerns.length === 0) return { clashes: [], head };

  const query = { after: errand.seen };
  const firstDeeds = new Map<string, LogEvent>();
  for (const event of await getAll<LogEvent>(`${base}/events`, { query, patience: PATIENCE })) {
    if (!event.action || !DEEDS[event.kind] || isOurs(event.position)) continue;
    if (!firstDeeds.has(event.action)) firstDeeds.set(event.action, event);
  }

  const clashes: string[] = [];
  for (const [action, { author, kind }] of firstDeeds) {
    const play = await get<Play>(base + path`/actions/${action}`, { patience: PATIENCE });
    if (concernsOf(play).some((concern) => errand.concerns.includes(concern))) {
      clashes.push(`${capital(author)} ${DEEDS[kind] ?? kind} “${play.text}”`);
    }
  }
  return { clashes, head };
}
