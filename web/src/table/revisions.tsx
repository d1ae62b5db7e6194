// What can be done to an action that is in the journal: undo, overrule, dispute, and the rest.
import { Eye, Gavel, Redo2, Scale, Undo2 } from "lucide-preact";
import type { JSX } from "preact";

import { path } from "../api/client";
import type { Play } from "../api/types";
import { useWatched } from "../api/watched";
import { type GameScreenProps, mayPlay, mayUmpire } from "../app/game_screen";
import { typeOf } from "../battle/names";
import type { Errand } from "../outbox/entry";
import { Button } from "../ui/button";
import type { Opening } from "./openings";
import { asStated } from "./verbs";

interface Props {
  screen: GameScreenProps;
  play: Play;
  open: (opening: Opening) => void;
}

/** Queues a change to an action. `deed` is the last part of its route. */
export function revise(
  { outbox, state }: GameScreenProps,
  play: Play,
  deed: string,
  label: string,
  body: Errand["body"] = {},
): void {
  outbox.add({
    route: path`/actions/${play.id}/${deed}`,
    body,
    title: `${label}: ${play.headline}`,
    concerns: deed === "dispute" ? [] : [play.id],
    seen: state.head,
  });
}

/** The fields of an undone action, less its label and whatever was rolled for it. */
function toEnterAgain({ fields, throws }: Play): Record<string, string> {
  const rolled = (name: string): boolean => throws.some(({ step }) => name.split(".")[0] === step);
  const kept = ([name]: [string, string]): boolean =>
    !rolled(name) && !/^(as|source|dispute.*)$/.test(name);
  return Object.fromEntries(Object.entries(asStated(fields ?? {})).filter(kept));
}

export function Revisions({ screen, play, open }: Props): JSX.Element | null {
  const { seat, system, outbox } = screen;
  const queued = useWatched(outbox.entries).some(({ route }) =>
    route.startsWith(`/actions/${play.id}/`),
  );
  const type = typeOf(system, play);
  if (!mayPlay(seat) || !type) return null;

  const umpire = mayUmpire(seat);
  const own = umpire || play.author === seat.name;
  if (play.standing === "retracted") {
    const order = { verb: type.name, stated: toEnterAgain(play) };
    return own ? (
      <div class="revisions">
        <Button compact icon={Redo2} onClick={() => open({ kind: "action", order })}>
          Enter it again
        </Button>
      </div>
    ) : null;
  }
  const undecided = play.dispute && !play.dispute.decision;
  return (
    <div class="revisions">
      {own && (
        <Button
          compact
          icon={Undo2}
          disabled={queued}
          onClick={() => revise(screen, play, "retract", "Undo")}
        >
          Undo
        </Button>
      )}
      {umpire && type.calculations.length > 0 && (
        <Button compact icon={Gavel} onClick={() => open({ kind: "overrule", play })}>
          Overrule
        </Button>
      )}
      {(!undecided || umpire) && (
        <Button compact icon={Scale} onClick={() => open({ kind: "dispute", play })}>
          {undecided ? "Decide" : "Dispute"}
        </Button>
      )}
      {play.secret && (
        <Button
          compact
          icon={Eye}
          disabled={queued}
          onClick={() => revise(screen, play, "reveal", "Reveal")}
        >
          Reveal
        </Button>
      )}
    </div>
  );
}
