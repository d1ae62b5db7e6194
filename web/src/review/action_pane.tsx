// The action shown, with its sum, and the ways to go back over it.
import { Dices, GitBranch, PenLine, Scale } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Play, State } from "../api/types";
import { type GameScreenProps, mayPlay } from "../app/game_screen";
import { Entry } from "../battle/entry";
import { Button } from "../ui/button";
import { CorrectionDialog, Flagged } from "../whatif/correction";
import { DisputeDialog } from "../whatif/dispute";
import { ForkDialog } from "../whatif/fork_dialog";
import { OddsDialog } from "../whatif/odds";
import type { Frame } from "./reel";

const DIALOGS = {
  fork: ForkDialog,
  odds: OddsDialog,
  correction: CorrectionDialog,
  dispute: DisputeDialog,
};

/** A dialog keeps the action it was opened on, though play or autoplay moves on behind it. */
interface Opened {
  name: keyof typeof DIALOGS;
  play: Play;
  state: State;
}

export function ActionPane({
  screen,
  frame,
}: {
  screen: GameScreenProps;
  frame: Frame;
}): JSX.Element {
  const { play, state } = frame;
  const [opened, setOpened] = useState<Opened>();
  const Shown = opened && DIALOGS[opened.name];
  const open = (name: Opened["name"]) => () => setOpened(play && { name, play, state });
  const changeable = !!play?.seen && play.standing !== "retracted";
  const barred = !changeable || !mayPlay(screen.seat);

  return (
    <section class="action-pane" aria-label="This action">
      <div class="action-told" tabIndex={0}>
        {play?.flagged_by && <Flagged key={play.id} screen={screen} play={play} />}
        {play ? (
          <Entry play={play} system={screen.system} state={state} />
        ) : (
          <p class="soft">
            {frame.at === 0 ? "The table is still bare." : "This action is not shown on this line."}
          </p>
        )}
      </div>
      <div class="action-tools">
        <Button compact kind="primary" icon={GitBranch} disabled={barred} onClick={open("fork")}>
          What if
        </Button>
        <Button
          compact
          icon={Dices}
          disabled={!changeable || play.throws.length === 0}
          onClick={open("odds")}
        >
          Odds
        </Button>
        <Button compact icon={PenLine} disabled={barred} onClick={open("correction")}>
          Correct
        </Button>
        <Button compact icon={Scale} disabled={barred} onClick={open("dispute")}>
          Dispute
        </Button>
      </div>
      {Shown && (
        <Shown
          screen={screen}
          play={opened.play}
          state={opened.state}
          onClose={() => setOpened(undefined)}
        />
      )}
    </section>
  );
}
