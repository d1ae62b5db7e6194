// A member's page: their results, luck, games and dice.
import type { JSX } from "preact";

import { get, path } from "../api/client";
import type { Appearance, Career, Membership, OwnLuck } from "../api/types";
import { useResource } from "../api/use_resource";
import { DiceTests } from "../club/fairness";
import { GameRow } from "../games/game_row";
import { Badge, type Tone } from "../ui/notice";
import { Loaded } from "../ui/states";
import { capital, counted } from "../ui/words";
import { PersonLabels } from "./people_screen";
import { PersonTools } from "./person_tools";

const RESULT_TONES: Record<string, Tone> = { won: "good", drawn: "plain", lost: "bad" };

/** About two games in three fall within one spread of average, and 19 in 20 within two. */
function describeLuck({ luck, spread }: OwnLuck): string {
  if (Math.abs(luck) <= spread) return "average luck";
  return `${Math.abs(luck) > 2 * spread ? "very " : ""}${luck > 0 ? "lucky" : "unlucky"}`;
}

function Played({ game, role, side, result, luck }: Appearance): JSX.Element {
  return (
    <GameRow game={game}>
      {result && <Badge tone={RESULT_TONES[result]}>{capital(result)}</Badge>}
      {role === "umpire" && !side && <Badge>Umpired</Badge>}
      {luck && luck.spread > 0 && <Badge>{capital(describeLuck(luck))}</Badge>}
    </GameRow>
  );
}

function Results({ won, drawn, lost, luck, games_with_luck: weighed }: Career): JSX.Element {
  return (
    <section class="card stack tight">
      <h2>
        Won {won}, drew {drawn}, lost {lost}
      </h2>
      {luck.spread > 0 && (
        <p>
          {capital(describeLuck(luck))} over {counted(weighed, "game")}: the dice were worth{" "}
          {Math.abs(luck.luck).toFixed(1)} figures {luck.luck < 0 ? "against" : "to"} their side,
          and up to {luck.spread.toFixed(1)} either way is ordinary.
        </p>
      )}
      <p class="soft small">Tests and generated battles do not count.</p>
    </section>
  );
}

export function PersonScreen({ id, member }: { id: string; member: Membership }): JSX.Element {
  const career = useResource((signal) => get<Career>(path`/people/${id}`, { signal }), [id]);
  return (
    <Loaded resource={career}>
      {(person) => (
        <div class="page stack">
          <div class="row">
            <h1>{person.name}</h1>
            <PersonLabels person={person} />
          </div>
          <PersonTools person={person} member={member} onChanged={career.reload} />
          <Results {...person} />
          <h2 class="ruled">Games</h2>
          {person.games.length === 0 ? (
            <p class="soft">They have not been picked for a game yet.</p>
          ) : (
            <ul class="game-list plain card">
              {person.games.map((one) => (
                <li key={one.game.id}>
                  <Played {...one} />
                </li>
              ))}
            </ul>
          )}
          <h2 class="ruled">Dice</h2>
          <DiceTests {...person.dice} />
        </div>
      )}
    </Loaded>
  );
}
