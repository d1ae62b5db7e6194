// A what-if against the line it was forked from: the verdict, and the two side by side.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get, path } from "../api/client";
import type { Branch, Play, State } from "../api/types";
import { useResource } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { gameHref } from "../app/router";
import { Entry } from "../battle/entry";
import { unitName } from "../battle/names";
import { Button } from "../ui/button";
import { classes } from "../ui/classes";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { capital, counted } from "../ui/words";
import { titleOf } from "./branch_tree";
import type { ChainLink, Comparison } from "./types";
import { UnitDifferences } from "./unit_differences";

interface Props {
  screen: GameScreenProps;
  parent: Branch;
}

const LINKS_AT_A_TIME = 12;
const KINDS: Record<ChainLink["kind"], string> = {
  changed: "the change",
  followed: "a different result",
  "set-aside": "set aside",
  restored: "back in effect",
  waiting: "waiting for an answer",
  "only-a": "left out",
  "only-b": "only in the what-if",
};

/** A verdict opens with its finding, such as "It mattered", and then says how. */
function splitVerdict(verdict: string): [string, string] {
  const [, finding, rest = ""] = /^(It [a-z ]+)(?:[:.,;] ?|$)([^]*)/.exec(verdict) ?? [];
  return finding ? [finding, capital(rest)] : ["The verdict", verdict];
}

function Verdict({ comparison, state }: { comparison: Comparison; state: State }): JSX.Element {
  const { verdict, doubts, newly_owed: owed } = comparison;
  const [finding, grounds] = splitVerdict(verdict);
  return (
    <section class={classes("verdict card stack tight", comparison.mattered && "mattered")}>
      <h2>{finding}</h2>
      {grounds && <p class="verdict-text">{grounds}</p>}
      {owed.length > 0 && (
        <p class="soft small">
          Newly owed:{" "}
          {owed.map((check) => `${unitName(state, check.unit)}, ${check.do}`).join("; ")}.
        </p>
      )}
      {doubts.length > 0 && (
        <details class="fold small">
          <summary>Why it is not certain</summary>
          <ul>
            {doubts.map(({ text }, index) => (
              <li key={index}>{capital(text)}</li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}

function Chain({ screen, parent, comparison }: Props & { comparison: Comparison }): JSX.Element {
  const [shown, setShown] = useState(LINKS_AT_A_TIME);
  const { chain, chain_length: length } = comparison;

  function version(play: Play | null, branch: string, name: string): JSX.Element {
    const answerable = play?.prompt && branch === screen.branch;
    return (
      <div class="chain-version card">
        <p class="chain-line">{name}</p>
        {play ? (
          <Entry play={play} system={screen.system} state={screen.state}>
            {play.prompt && <p class="small">{capital(play.prompt.text)}</p>}
            <a
              class="small"
              href={
                answerable
                  ? gameHref(screen.game.id, branch, "table")
                  : gameHref(screen.game.id, branch, "review", { at: play.id })
              }
            >
              {answerable ? "Answer it at the table" : "See it on the field"}
            </a>
          </Entry>
        ) : (
          <p class="soft">Not on this line.</p>
        )}
      </div>
    );
  }

  return (
    <section class="stack tight">
      <h2 class="ruled">{counted(length, "action differs", "actions differ")}</h2>
      <ol class="plain stack">
        {chain.slice(0, shown).map(({ kind, a, b }, index) => (
          <li key={index} class="chain-link">
            <h3>
              Turn {(a ?? b)?.turn}: <i>{KINDS[kind]}</i>
            </h3>
            {version(a, parent.name, titleOf(parent))}
            {version(b, screen.branch, "What if")}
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

export function Compared({ screen, parent }: Props): JSX.Element {
  const game = path`/games/${screen.game.id}`;
  const both = useResource(
    (signal) =>
      Promise.all([
        get<Comparison>(`${game}/compare`, { query: { a: parent.name, b: screen.branch }, signal }),
        get<State>(game + path`/branches/${parent.name}/state`, { signal }),
      ]),
    [screen.base, screen.news],
  );
  return (
    <Loaded resource={both}>
      {([comparison, parentState]) => (
        <>
          <Verdict comparison={comparison} state={screen.state} />
          <section class="stack tight">
            <h2 class="ruled">At the end</h2>
            {screen.state.waiting.length > 0 && (
              <Notice tone="warn">
                These figures leave out {counted(screen.state.waiting.length, "action")} still
                waiting for an answer.
              </Notice>
            )}
            <UnitDifferences
              a={parentState}
              b={screen.state}
              headings={[titleOf(parent), "What if"]}
              bounds={new Map(comparison.bounds.map(({ id, text }) => [id, text]))}
            />
          </section>
          <Chain screen={screen} parent={parent} comparison={comparison} />
        </>
      )}
    </Loaded>
  );
}
