// Strength and luck over the whole battle, the verdict on the dice, and the turning points.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import type { Luck, Side, Strength, TurnLuck } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { sideName } from "../battle/names";
import { Button } from "../ui/button";
import { LineChart, type Plot } from "../ui/line_chart";
import { Loaded } from "../ui/states";
import { capital, percent } from "../ui/words";
import { Memo } from "./memo";
import { useLuck } from "./use_luck";

interface Props {
  screen: GameScreenProps;
  at: number;
  onSeek: (place: number) => void;
  onAction: (id: string) => void;
}

const when = (point: Strength): number => point.place;

function turnStarts({ strength: { by_turn: ends } }: Luck): Plot["ticks"] {
  return ends.slice(1).map(({ turn }, index) => ({ turn, x: (ends[index]?.place ?? 0) + 1 }));
}

function strengthPlot(luck: Luck, sides: Side[]): Plot {
  const { by_turn, by_action } = luck.strength;
  const byAction = new Map([...by_turn, ...by_action].map((point) => [when(point), point]));
  const points = [...byAction.values()].sort((one, other) => when(one) - when(other));
  const curves = sides.map(({ id, name }, index) => ({
    label: name,
    side: index,
    values: points.map((point) => point.sides.find(({ side }) => side === id)?.figures ?? 0),
  }));
  return { xs: points.map(when), curves, ticks: turnStarts(luck) };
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
  return { xs: ends.map(when), curves, ticks: turnStarts(luck) };
}

function Story({ luck, screen, onAction }: Props & { luck: Luck }): JSX.Element {
  return (
    <section class="fortune-story stack tight">
      <h2 class="ruled">Dice or decisions?</h2>
      <p class="fortune-verdict">{luck.verdict.text}</p>
      {luck.turning_points.length > 0 && (
        <ol class="plain turning-points" aria-label="Turning points">
          {luck.turning_points.map(({ action, turn, text, favoured, chance }) => (
            <li key={action}>
              <button type="button" onClick={() => onAction(action)}>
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
      <LineChart name="Figures" plot={plots.figures} at={at} onSeek={onSeek} />
      {luck.verdict.kind !== "none" && (
        <LineChart name="Luck" plot={plots.luck} at={at} onSeek={onSeek} />
      )}
      {luck.simulated_turns.length > 0 && (
        <LineChart name="Simulated luck" plot={plots.simulated} at={at} onSeek={onSeek} />
      )}
      <Memo inputs={[luck, screen]}>
        <Story {...props} />
      </Memo>
    </>
  );
}

export function Fortunes(props: Props): JSX.Element {
  const luck = useLuck(props.screen);
  return (
    <div class="fortunes">
      <Loaded resource={luck}>{(value) => <Charts {...props} luck={value} />}</Loaded>
      {luck.value && (luck.behind || luck.error) && (
        <p class="row soft small fortune-story">
          <span class="grow">The charts do not have the latest entries yet.</span>
          <Button compact kind="quiet" onClick={luck.reload}>
            Update the charts
          </Button>
        </p>
      )}
    </div>
  );
}
