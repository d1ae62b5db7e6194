// What the action shown needs from the umpire: a flag to clear, or a likely duplicate to settle.
// The buttons come before the long text, so that it cannot push them out of view.
import { Copy } from "lucide-preact";
import type { JSX } from "preact";

import type { ActionRecord } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { inShort } from "../battle/entry";
import { AsPlayed } from "../correct/as_played";
import { Choice, useActions } from "../table/attention";
import { Notice } from "../ui/notice";
import { capital } from "../ui/words";

interface Props {
  screen: GameScreenProps;
  action: ActionRecord;
}

export function Flagged({ screen, action, by }: Props & { by: string }): JSX.Element {
  const [cause] = useActions(screen, [by]);
  return (
    <Notice tone="warn">
      <div class="stack tight small">
        <b>A correction changed this.</b>
        <div class="row">
          <Choice screen={screen} action={action} command="keep">
            Keep as played
          </Choice>
          {action.standing === "played" ? (
            <Choice screen={screen} action={action} command="accept">
              Accept the change
            </Choice>
          ) : (
            <Choice screen={screen} action={action} command="retract">
              Undo it
            </Choice>
          )}
        </div>
        {cause && <p>The correction was to “{capital(cause.headline)}”.</p>}
        <AsPlayed action={action} />
      </div>
    </Notice>
  );
}

export function Duplicate({ screen, action, of }: Props & { of: string }): JSX.Element {
  const [first] = useActions(screen, [of]);
  return (
    <Notice tone="warn" icon={Copy}>
      <div class="stack tight small">
        <b>This may have been entered twice.</b>
        <div class="row">
          <Choice screen={screen} action={action} command="retract">
            Drop the second
          </Choice>
          <Choice screen={screen} action={action} command="accept">
            Both happened
          </Choice>
        </div>
        {first && (
          <p>
            {capital(first.author)} had already entered: {inShort(first)}.
          </p>
        )}
      </div>
    </Notice>
  );
}
