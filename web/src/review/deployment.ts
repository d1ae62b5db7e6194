// Where each unit is drawn: where it was placed, or else in a tidy line with its side and brigade.
import type { Position, Presentation, State, Unit } from "../api/types";

export interface Deployment {
  width: number;
  depth: number;
  spots: Map<string, Position>;
}

const FOOT = 12;
const MIN_WIDTH = 6 * FOOT;
const MIN_DEPTH = 4 * FOOT;
const UNITS_IN_A_LINE = 7;
const LINE_SPACING = 8;
const EDGE_MARGIN = 7;
const GAP_BETWEEN_BRIGADES = 0.4;
const ABOUT_FACE = 180;

/** A side's units in lines, with a brigade kept to one line where it fits. */
function linesOf(units: Unit[]): Unit[][] {
  const brigades = new Map<string | null, Unit[]>();
  for (const unit of units) {
    brigades.set(unit.brigade, [...(brigades.get(unit.brigade) ?? []), unit]);
  }
  const lines: Unit[][] = [];
  for (const brigade of brigades.values()) {
    for (let first = 0; first < brigade.length; first += UNITS_IN_A_LINE) {
      const part = brigade.slice(first, first + UNITS_IN_A_LINE);
      const last = lines.at(-1);
      if (last && last.length + part.length <= UNITS_IN_A_LINE) last.push(...part);
      else lines.push(part);
    }
  }
  return lines;
}

/** The centre of each unit of a line, as a share of the table's width. */
function spread(line: Unit[]): number[] {
  let taken = 0;
  const centres = line.map((unit, index) => {
    if (index > 0 && line[index - 1]?.brigade !== unit.brigade) taken += GAP_BETWEEN_BRIGADES;
    taken += 1;
    return taken - 0.5;
  });
  const room = Math.max(taken, UNITS_IN_A_LINE - 2);
  return centres.map((centre) => (centre + (room - taken) / 2) / room);
}

/** The size that the table is given, grown by whole feet if anything stands beyond it. */
function sizeFor(given: number, inches: number[]): number {
  const furthest = Math.max(...inches);
  return furthest > given ? Math.ceil(furthest / FOOT) * FOOT : given;
}

export function deploy(
  { sides, units }: Pick<State, "sides" | "units">,
  { backdrop, terrain }: Presentation,
): Deployment {
  const spots = new Map<string, Position>();
  for (const unit of units) if (unit.position) spots.set(unit.id, unit.position);
  const placed = [...spots.values()];

  // The sides take the far and near edges by turns.
  const far: Unit[][] = [];
  const near: Unit[][] = [];
  sides.forEach((side, index) => {
    const own = units.filter((unit) => unit.side === side.id);
    const unplaced = linesOf(own).filter((line) => line.some((unit) => !unit.position));
    (index % 2 === 0 ? far : near).push(...unplaced);
  });

  const needed = (far.length + near.length) * LINE_SPACING + 2 * EDGE_MARGIN;
  const width = sizeFor(backdrop.width ?? MIN_WIDTH, [
    ...placed.map((spot) => spot.x),
    ...terrain.flatMap((shape) => [shape.x, shape.to_x]),
  ]);
  const depth = sizeFor(backdrop.depth ?? sizeFor(MIN_DEPTH, [needed]), [
    ...placed.map((spot) => spot.y),
    ...terrain.flatMap((shape) => [shape.y, shape.to_y]),
  ]);
  // On a table that is too shallow for them, the lines close up.
  const squeeze = Math.min(1, depth / Math.max(needed, MIN_DEPTH));

  function stand(line: Unit[], y: number, facing: number): void {
    const shares = spread(line);
    line.forEach((unit, index) => {
      const x = Math.round((shares[index] ?? 0) * width);
      if (!unit.position) spots.set(unit.id, { x, y, facing });
    });
  }
  // The first line of each side is its front line.
  const fromEdge = (lines: Unit[][], index: number): number =>
    Math.round(squeeze * (EDGE_MARGIN + (Math.max(lines.length, 2) - 1 - index) * LINE_SPACING));
  far.forEach((line, index) => stand(line, fromEdge(far, index), ABOUT_FACE));
  near.forEach((line, index) => stand(line, depth - fromEdge(near, index), 0));
  return { width, depth, spots };
}
