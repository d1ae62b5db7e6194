// Strength and luck over the whole battle, the verdict on the dice, and the turning points.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { get } from "../api/client";
import type { Side } from "../api/types";
import { useResource } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";
import { placeOf, sideName } from "../battle/names";
import { Loaded } from "../ui/states";
import { capital, percent } from "../ui/words";
import { Chart, type Plot } from "./chart";
import { Still } from "./still";

interface Muster {
  turn: number;
  after: string | null;
  sides: { side: string; figures: number }[];
}

interface TurnLuck {
  turn: number;
  sides: { side: string; luck: number }[];
}

/** As schemas/openapi/luck.json describes it. */
interface Luck {
  verdict: { kind: string; text: string };
  weighed: { text: string };
  turns: TurnLuck[];
  simulated_turns: TurnLuck[];
  turning_points: {
    action: string;
    turn: number;
    text: string;
    favoured: string;
    chance: number;
  }[];
  strength: { by_turn: Muster[]; by_action: Muster[] };
}

interface Props {
  screen: GameScreenProps;
  at: number;
  onSeek: (action: number) => void;
}

const when = (muster: Muster): number => placeOf(muster.after ?? "a0");

function turnStarts({ strength }: Luck): Plot["turns"] {
  return strength.by_turn
    .slice(0, -1)
    .map((end) => ({ turn: end.turn + 1, action: when(end) + 1 }));
}

function strengthPlot(luck: Luck, sides: Side[]): Plot {
  const { by_turn, by_action } = luck.strength;
  const byAction = new Map([...by_turn, ...by_action].map((muster) => [when(muster), muster]));
  const musters = [...byAction.values()].sort((one, other) => when(one) - when(other));
  const curves = sides.map(({ id, name }, index) => ({
    label: name,
    side: index,
    values: musters.map((muster) => muster.sides.find(({ side }) => side === id)?.figures ?? 0),
  }));
  return { actions: musters.map(when), curves, turns: turnStarts(luck) };
}

/** Each side's luck so far, at the end of each turn. */
function luckPlot(luck: Luck, byTurn: TurnLuck[], sides: Side[]): Plot {
  const ends = luck.strength.by_turn;
  const turns = new Map(byTurn.map((turn) => [turn.turn, turn.sides]));
  const curves = sides.map(({ id, name }, index) => {
    let total = 0;
    const values = ends.map(({ turn }) => {
      total += turns.get(turn)?.find(({ side }) => side === id)?.luck ?? 0;
      return total;
    });
    return { label: name, side: index, values };
  });
  return { actions: ends.map(when), curves, turns: turnStarts(luck) };
}

function Story({ luck, screen, onSeek }: Props & { luck: Luck }): JSX.Element {
  return (
    <section class="fortune-story stack tight">
      <h2 class="ruled">Dice or decisions?</h2>
      <p class="fortune-verdict">{luck.verdict.text}</p>
      {luck.turning_points.length > 0 && (
        <ol class="plain turning-points" aria-label="Turning points">
          {luck.turning_points.map(({ action, turn, text, favoured, chance }) => (
            <li key={action}>
              <button type="button" onClick={() => onSeek(placeOf(action))}>
                <b>Turn {turn}</b>
                <span class="grow">{capital(text)}</span>
                <span class="soft">
                  {sideName(screen.state, favoured)}, at a {percent(chance)} chance
                </span>
              </button>
            </li>
          ))}
        </ol>
      )}
      <p class="soft small">{luck.weighed.text}</p>
    </section>
  );
}

function Charts(props: Props & { luck: Luck }): JSX.Element {
  const { luck, screen, at, onSeek } = props;
  const plots = useMemo(
    () => ({
      figures: strengthPlot(luck, screen.state.sides),
      luck: luckPlot(luck, luck.turns, screen.state.sides),
      simulated: luckPlot(luck, luck.simulated_turns, screen.state.sides),
    }),
    [luck],
  );
  if (luck.strength.by_turn.length < 2) {
    return <p class="soft">Strength and luck are charted once the first turn has begun.</p>;
  }
  return (
    <>
      <Chart name="Figures" plot={plots.figures} at={at} onSeek={onSeek} />
      {luck.verdict.kind !== "none" && (
        <Chart name="Luck" plot={plots.luck} at={at} onSeek={onSeek} />
      )}
      {luck.simulated_turns.length > 0 && (
        <Chart name="Simulated luck" plot={plots.simulated} at={at} onSeek={onSeek} />
      )}
      <Still until={[luck, screen]}>
        <Story {...props} />
      </Still>
    </>
  );
}

export function Fortunes(props: Props): JSX.Element {
  const { base, news } = props.screen;
  const luck = useResource((signal) => get<Luck>(`${base}/luck`, { signal }), [base, news]);
  return (
    <div class="fortunes">
      <Loaded resource={luck}>{(value) => <Charts {...props} luck={value} />}</Loaded>
    </div>
  );
}
