// Each side's strength in both lines, turn by turn, shaded where the lines differ.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import type { Comparison } from "../api/types";
import { LineChart, type Plot } from "../ui/line_chart";

interface Props {
  comparison: Comparison;
  /** What the two lines are called. */
  names: [string, string];
  onTurn: (turn: number) => void;
}

const DASHES = { a: [], b: [5, 4] };

function plotOf({ comparison: { strength, sides }, names }: Props): Plot {
  const curves = sides.flatMap(({ name }, side) =>
    (["a", "b"] as const).map((line, index) => ({
      label: `${name}: ${names[index] ?? ""}`,
      side,
      dash: DASHES[line],
      values: strength.map((point) => point[line][side] ?? 0),
    })),
  );
  return {
    xs: strength.map(({ turn }) => turn),
    curves,
    ticks: strength.filter(({ turn }) => turn > 0).map(({ turn }) => ({ turn, x: turn })),
    sloped: true,
    bands: strength
      .filter(({ differs }) => differs)
      .map(({ turn }) => ({ from: turn - 1, to: turn })),
  };
}

function partingOf({ parts, rejoins }: Comparison): string {
  if (parts === null) return "The lines are the same at the end of every turn.";
  const start = `The lines part in ${parts === 0 ? "the set-up" : `turn ${parts}`}`;
  return rejoins === null
    ? `${start}, and do not rejoin.`
    : `${start}, and rejoin in turn ${rejoins}.`;
}

export function StrengthChart(props: Props): JSX.Element | null {
  const { comparison, onTurn } = props;
  const plot = useMemo(() => plotOf(props), [comparison]);
  if (plot.xs.length < 2) return null;
  return (
    <section class="strength stack tight">
      <LineChart name="Figures in the fight" plot={plot} at={Infinity} onSeek={onTurn} />
      <p class="soft small">
        {partingOf(comparison)}
        {comparison.grades && " The dashed curves are from a typical simulated run."}
      </p>
    </section>
  );
}
