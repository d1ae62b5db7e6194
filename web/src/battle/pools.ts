// What can be told of a pool of dice from its description alone.
import type { Pool, Reading } from "../api/types";
import { counted, spaced } from "../ui/words";

const MAX_DICE = 1000;

export interface Range {
  lowest: number;
  highest: number;
}

/** A face as notation writes it: its name if it has one, or else its number. */
export function faceText(pool: Pool | undefined, face: number): string {
  return pool?.marks?.kinds[face - 1]?.name ?? String(face);
}

export function faceOf({ marks }: Pool, text: string): number {
  return marks ? marks.kinds.findIndex(({ name }) => name === text) + 1 : Number(text);
}

/** Each face, once for every side that shows it. */
function sidesOf({ die, marks }: Pool): number[] {
  if (marks) return marks.kinds.flatMap(({ count }, at) => Array<number>(count).fill(at + 1));
  if (die.average) return [2, 3, 3, 4, 4, 5];
  return Array.from({ length: die.sides }, (_, side) => side + 1);
}

function numberOn({ marks }: Pool, face: number): number {
  return marks?.kinds[face - 1]?.number ?? face;
}

function diceKept({ dice, keep }: Pool): number {
  return keep ? Math.min(dice, Math.abs(keep)) : dice;
}

/** "7 d10 needing 5 or less", "3 d6, keeping the highest 2", "4 attack dice". */
export function describePool(pool: Pool, reading?: Reading): string {
  const { dice, die, need, marks, keep } = pool;
  const name = marks?.name ?? die.name;
  const rolled = counted(dice, name, name.replace(/\bdie$/, "dice"));
  if (reading === "successes") return `${rolled} needing ${need}`;
  if (reading === "chosen") return `${rolled}, and choose one`;
  if (!keep) return rolled;
  const kept = Math.abs(keep) > 1 ? ` ${Math.abs(keep)}` : "";
  return `${rolled}, keeping the ${keep > 0 ? "highest" : "lowest"}${kept}`;
}

/** "1 or 2". */
export function listFaces(pool: Pool, faces: number[]): string {
  const names = faces.map((face) => spaced(faceText(pool, face)));
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);
}

/** What its count or its total can be, and roughly what it is likely to be. */
export function summaryRange(pool: Pool, reading?: Reading): Range & { around: number } {
  const sides = sidesOf(pool);
  const mean = (worth: (face: number) => number): number =>
    sides.reduce((sum, face) => sum + worth(face), 0) / sides.length;
  if (reading === "total") {
    const numbers = sides.map((face) => numberOn(pool, face));
    const dice = diceKept(pool);
    return {
      lowest: dice * Math.min(...numbers),
      highest: dice * Math.max(...numbers),
      around: dice * mean((face) => numberOn(pool, face)),
    };
  }
  const hits = (face: number): number => Number(pool.hits.includes(face));
  const chance = mean(hits);
  const eachDie = (pool.twice.length > 0 ? 2 : 1) * (pool.extra === "none" ? 1 : 2);
  return {
    lowest: 0,
    highest: pool.extra === "chain" ? MAX_DICE : pool.dice * eachDie,
    around: pool.dice * mean((face) => (pool.again?.includes(face) ? chance : hits(face))),
  };
}
