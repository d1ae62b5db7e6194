// The action shown, with its sum, and the ways to go back over it.
import {
  ArrowUpDown,
  Dices,
  GitBranch,
  Hourglass,
  ListPlus,
  type LucideIcon,
  PenLine,
  Redo2,
  Scale,
} from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { ActionRecord, State } from "../api/types";
import { type GameScreenProps, may, mayPlay } from "../app/game_screen";
import { Entry } from "../battle/entry";
import { CorrectionDialog } from "../correct/correction_dialog";
import { InsertDialog } from "../correct/insert_dialog";
import { MoveDialog } from "../correct/move_dialog";
import { RestoreDialog } from "../correct/restore_dialog";
import { TakePhoto } from "../photos/take_photo";
import { FinishDialog } from "../table/finish_dialog";
import { Button } from "../ui/button";
import { capital } from "../ui/words";
import type { ActionDialogProps } from "../whatif/action_dialog";
import { DisputeDialog } from "../whatif/dispute";
import { ForkDialog } from "../whatif/fork_dialog";
import { OddsDialog } from "../whatif/odds";
import { Duplicate, Flagged } from "./attention";
import type { Frame } from "./frame_cache";

interface Props {
  screen: GameScreenProps;
  frame: Frame;
}

interface Tool {
  label: string;
  icon: LucideIcon;
  primary?: boolean;
  offered: (action: ActionRecord, screen: GameScreenProps) => boolean;
  Dialog: (props: ActionDialogProps) => JSX.Element | null;
}

/** A dialog keeps the action it was opened on, though play or autoplay moves on behind it. */
interface Opened {
  tool: Tool;
  action: ActionRecord;
  state: State;
}

const stands = (action: ActionRecord): boolean => action.seen && action.standing !== "retracted";

/** These leave the record as it is. */
const QUESTIONS: Tool[] = [
  {
    label: "What if",
    icon: GitBranch,
    primary: true,
    offered: (action, { member }) => stands(action) && mayPlay(member),
    Dialog: ForkDialog,
  },
  {
    label: "Odds",
    icon: Dices,
    offered: (action) => stands(action) && action.throws.length > 0,
    Dialog: OddsDialog,
  },
  {
    label: "Dispute",
    icon: Scale,
    offered: (action) => may(action, "dispute"),
    Dialog: DisputeDialog,
  },
];

const CORRECTIONS: Tool[] = [
  {
    label: "Finish",
    icon: Hourglass,
    primary: true,
    offered: (action) => action.prompt !== null && may(action, "answer"),
    Dialog: (props) => <FinishDialog {...props} action={props.action.id} />,
  },
  {
    label: "Restore",
    icon: Redo2,
    offered: (action) => may(action, "restore"),
    Dialog: RestoreDialog,
  },
  {
    label: "Correct",
    icon: PenLine,
    offered: (action) => may(action, "amend"),
    Dialog: CorrectionDialog,
  },
  {
    label: "Insert",
    icon: ListPlus,
    offered: (action) => may(action, "insert"),
    Dialog: (props) => <InsertDialog {...props} anchor={props.action} />,
  },
  {
    label: "Move",
    icon: ArrowUpDown,
    offered: (action) => may(action, "move"),
    Dialog: MoveDialog,
  },
];

function Details({ screen, frame: { action, state, at } }: Props): JSX.Element {
  if (!action) {
    return (
      <p class="soft">
        {at === 0 ? "The table is still bare." : "This action is not shown on this line."}
      </p>
    );
  }
  return (
    <>
      {action.flagged_by && <Flagged screen={screen} action={action} by={action.flagged_by} />}
      {action.duplicate_of && (
        <Duplicate screen={screen} action={action} of={action.duplicate_of} />
      )}
      <Entry action={action} system={screen.system} state={state}>
        {action.prompt && <p class="small">{capital(action.prompt.text)}</p>}
      </Entry>
    </>
  );
}

export function ActionPane({ screen, frame }: Props): JSX.Element {
  const { action, state } = frame;
  const [opened, setOpened] = useState<Opened>();

  const buttons = (tools: Tool[], more?: JSX.Element): JSX.Element => (
    <div class="action-tools">
      {action &&
        tools
          .filter((tool) => tool.offered(action, screen))
          .map((tool) => (
            <Button
              key={tool.label}
              compact
              kind={tool.primary ? "primary" : undefined}
              icon={tool.icon}
              onClick={() => setOpened({ tool, action, state })}
            >
              {tool.label}
            </Button>
          ))}
      {more}
    </div>
  );

  return (
    <section class="action-pane" aria-label="This action">
      <div key={action?.id} class="action-details" tabIndex={0}>
        <Details screen={screen} frame={frame} />
      </div>
      {buttons(QUESTIONS, action && <TakePhoto screen={screen} actions={[]} of={action} />)}
      {buttons(CORRECTIONS)}
      {opened && (
        <opened.tool.Dialog
          screen={screen}
          action={opened.action}
          state={opened.state}
          onClose={() => setOpened(undefined)}
        />
      )}
    </section>
  );
}
