// Each action that differs between two lines, as both tell it.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Branch, ChainLink, Comparison } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { gameHref } from "../app/router";
import { Entry } from "../battle/entry";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { capital, counted } from "../ui/words";

interface Props {
  screen: GameScreenProps;
  parent: Branch;
  comparison: Comparison;
  /** What the two lines are called. */
  names: [string, string];
}

const LINKS_AT_A_TIME = 12;
const KINDS: Record<ChainLink["kind"], string> = {
  changed: "the change",
  followed: "a different result",
  "set-aside": "set aside",
  restored: "back in effect",
  waiting: "waiting for an answer",
  "only-a": "left out",
  "only-b": "added",
};

export function Chain({ screen, parent, comparison, names }: Props): JSX.Element {
  const [shown, setShown] = useState(LINKS_AT_A_TIME);
  const { chain, chain_length: length } = comparison;

  function version(link: ChainLink, line: "a" | "b", branch: string, name: string): JSX.Element {
    const action = link[line];
    const answerable = action?.prompt && branch === screen.branch;
    return (
      <div class="chain-version card">
        <p class="chain-line">{name}</p>
        {action ? (
          <Entry action={action} system={screen.system} state={screen.state}>
            {action.prompt && <p class="small">{capital(action.prompt.text)}</p>}
            <a
              class="small"
              href={
                answerable
                  ? gameHref(screen.game.id, branch, "table")
                  : gameHref(screen.game.id, branch, "review", { at: action.id })
              }
            >
              {answerable ? "Answer it at the table" : "See it on the field"}
            </a>
          </Entry>
        ) : (
          <p class="soft">
            {link.moved ? `It comes ${link.moved} on this line.` : "Not on this line."}
          </p>
        )}
      </div>
    );
  }

  return (
    <section class="stack tight">
      <h2 class="ruled">{counted(length, "action differs", "actions differ")}</h2>
      <ol class="plain stack">
        {chain.slice(0, shown).map((link, index) => (
          <li key={index} class="chain-link">
            <h3>
              Turn {(link.a ?? link.b)?.turn}:{" "}
              <i>{link.moved ? "in another order" : KINDS[link.kind]}</i>
            </h3>
            {version(link, "a", parent.name, names[0])}
            {version(link, "b", screen.branch, names[1])}
          </li>
        ))}
      </ol>
      {shown < chain.length && (
        <Button onClick={() => setShown(shown + LINKS_AT_A_TIME)}>Show more</Button>
      )}
      {shown >= chain.length && length > chain.length && (
        <Notice>Only the first {chain.length} are listed.</Notice>
      )}
    </section>
  );
}
