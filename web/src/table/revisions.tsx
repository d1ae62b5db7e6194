// What can be done to an action that is in the journal: undo, overrule, dispute, and the rest.
import { Eye, Gavel, Redo2, RotateCcw, Scale, Undo2, Wrench } from "lucide-preact";
import type { JSX } from "preact";

import type { ActionRecord } from "../api/types";
import { type GameScreenProps, may } from "../app/game_screen";
import { typeOf } from "../battle/names";
import { revise } from "../outbox/revise";
import { Button } from "../ui/button";
import type { OpenDialog } from "./open_dialog";
import { asStated } from "./verbs";

interface Props {
  screen: GameScreenProps;
  action: ActionRecord;
  open: (dialog: OpenDialog) => void;
}

/** The fields of an undone action, less its label and whatever was rolled for it. */
function toEnterAgain({ fields, throws }: ActionRecord): Record<string, string> {
  const rolled = (name: string): boolean => throws.some(({ step }) => name.split(".")[0] === step);
  const kept = ([name]: [string, string]): boolean =>
    !rolled(name) && !/^(as|source|dispute.*)$/.test(name);
  return Object.fromEntries(Object.entries(asStated(fields ?? {})).filter(kept));
}

export function Revisions({ screen, action, open }: Props): JSX.Element | null {
  const type = typeOf(screen.system, action);
  if (!type) return null;

  const undecided = !!action.dispute && !action.dispute.decision;
  const again = { verb: type.name, stated: toEnterAgain(action) };
  const whenUndone = [
    {
      label: "Restore",
      icon: RotateCcw,
      offered: may(action, "restore"),
      run: () => open({ kind: "restore", action }),
    },
    {
      label: "Enter it again",
      icon: Redo2,
      offered: may(action, "restore"),
      run: () => open({ kind: "action", request: again }),
    },
  ];
  const otherwise = [
    {
      label: "Undo",
      icon: Undo2,
      offered: may(action, "retract"),
      run: () => revise(screen, action, "retract"),
    },
    {
      label: "Fix",
      icon: Wrench,
      offered: may(action, "amend") || may(action, "move") || may(action, "insert"),
      run: () => open({ kind: "fix", action }),
    },
    {
      label: "Overrule",
      icon: Gavel,
      offered: may(action, "amend") && type.calculations.length > 0,
      run: () => open({ kind: "overrule", action }),
    },
    {
      label: undecided ? "Decide" : "Dispute",
      icon: Scale,
      offered: may(action, undecided ? "decide" : "dispute"),
      run: () => open({ kind: "dispute", action }),
    },
    {
      label: "Reveal",
      icon: Eye,
      offered: !!action.secret && may(action, "reveal"),
      run: () => revise(screen, action, "reveal"),
    },
  ];
  const buttons = (action.standing === "retracted" ? whenUndone : otherwise).filter(
    ({ offered }) => offered,
  );
  if (buttons.length === 0) return null;
  return (
    <div key={`${screen.outbox.steadyKey(action.id)} ${action.standing}`} class="revisions">
      {buttons.map(({ label, icon, run }) => (
        <Button key={label} compact icon={icon} onClick={run}>
          {label}
        </Button>
      ))}
    </div>
  );
}
