// Whether each player's or set's dice roll as fair dice would, across the club's games.
import { Dices } from "lucide-preact";
import type { JSX } from "preact";

import { get } from "../api/client";
import type { DiceTest, Fairness as Report } from "../api/types";
import { useResource } from "../api/use_resource";
import { Badge, Notice, type Tone } from "../ui/notice";
import { Empty, Loaded } from "../ui/states";
import { capital, counted } from "../ui/words";

const VERDICTS: Record<DiceTest["verdict"], [Tone, string]> = {
  "too-few": ["plain", "Too few to tell"],
  fair: ["good", "No sign of bias"],
  suspect: ["bad", "Suspect"],
};

function Faces({ test }: { test: DiceTest }): JSX.Element {
  const most = Math.max(1, ...test.faces);
  return (
    <ol class="plain faces" aria-label="How often each face came up">
      {test.faces.map((count, index) => (
        <li key={index} style={{ "--share": count / most }}>
          <b>
            <span class="unseen">Face </span>
            {test.marks?.kinds[index]?.name ?? test.die.lowest + index}
          </b>
          <span class="faces-bar" />
          <span class="soft">{count}</span>
        </li>
      ))}
    </ol>
  );
}

function TestCard({ test }: { test: DiceTest }): JSX.Element {
  const [tone, verdict] = VERDICTS[test.verdict];
  return (
    <section class="card stack tight">
      <div class="row spread">
        <h2>
          {capital(test.name)}, {test.marks?.name ?? test.die.name}
        </h2>
        <Badge tone={tone}>{verdict}</Badge>
      </div>
      {test.evidence === "faces" ? (
        <Faces test={test} />
      ) : (
        <p>
          Only counts were recorded: {test.high} rolled high, where {test.expected_high?.toFixed(1)}{" "}
          would be expected.
        </p>
      )}
      <p class="soft small">
        {counted(test.dice, "die", "dice")}
        {test.adjusted_p !== null && `, adjusted p = ${test.adjusted_p.toPrecision(2)}`}
      </p>
    </section>
  );
}

export function DiceTests({ games, complete, tests }: Report): JSX.Element {
  if (tests.length === 0) {
    return (
      <Empty title="No real dice have been rolled yet" icon={Dices}>
        <p>
          Dice are tested as games are played. Generated battles and simulated dice do not count.
        </p>
      </Empty>
    );
  }
  return (
    <>
      <p class="soft">
        From {counted(games, "game")}, leaving out tests and generated ones. Each set has a
        chi-squared test, adjusted for the number of sets, so that a club of fair dice sees a false
        alarm at most one time in twenty.
      </p>
      {!complete && <Notice>Older games were left out, since there are so many.</Notice>}
      <div class="dice-tests">
        {tests.map((test, index) => (
          <TestCard key={index} test={test} />
        ))}
      </div>
    </>
  );
}

export function Fairness(): JSX.Element {
  const report = useResource((signal) => get<Report>("/fairness", { signal }), []);
  return <Loaded resource={report}>{(value) => <DiceTests {...value} />}</Loaded>;
}
