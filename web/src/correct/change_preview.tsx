// What a correction would do: to its action, to the later ones, and to the table as it now stands.
import type { JSX } from "preact";

import type { ActionRecord, Change, State } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { Entry, inShort } from "../battle/entry";
import { Notice } from "../ui/notice";
import { counted } from "../ui/words";
import { UnitDifferences } from "../whatif/unit_differences";

interface Props {
  screen: GameScreenProps;
  /** The end of the line without the correction. */
  from: State;
  /** The reply to a preview. */
  change: Change;
}

/** What a correction has left an action waiting for, such as more dice. */
export function Awaited({ action }: { action: ActionRecord }): JSX.Element | null {
  if (!action.prompt || action.standing !== "played") return null;
  return <p class="entry-aside">{action.prompt.text}</p>;
}

function Changed({ screen, from, action }: Props & { action: ActionRecord }): JSX.Element {
  const was = action.before && inShort(action.before);
  return (
    <div class="card">
      <Entry action={action} system={screen.system} state={from} brief>
        <Awaited action={action} />
        {was && was !== inShort(action) && <p class="soft small">Was: {was}</p>}
      </Entry>
    </div>
  );
}

/** All but the corrected action itself. */
export function Consequences(props: Props): JSX.Element {
  const { change, from } = props;
  const unlisted = change.changed_count - change.changed.length;
  return (
    <section class="stack tight" aria-label="What would change">
      <h3 class="ruled">{counted(change.changed_count, "later action")} would change</h3>
      {change.changed.map((action) => (
        <Changed key={action.id} {...props} action={action} />
      ))}
      {unlisted > 0 && <p class="soft">And {unlisted} more.</p>}
      <h3 class="ruled">The table now</h3>
      <UnitDifferences
        system={props.screen.system}
        a={from}
        b={change.state ?? from}
        headings={["As recorded", "Corrected"]}
      />
    </section>
  );
}

export function ChangePreview(props: Props): JSX.Element {
  return (
    <>
      <Notice>This is a preview. Nothing has been changed yet.</Notice>
      <Changed {...props} action={props.change.action} />
      <Consequences {...props} />
    </>
  );
}
