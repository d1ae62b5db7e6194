// Dice as they fell. A success is solid and a failure hollow, so colour is not needed.
import type { JSX } from "preact";

import type { Pool, Reading } from "../api/types";
import { classes } from "../ui/classes";
import { spaced } from "../ui/words";
import { faceText } from "./pools";

interface Props {
  faces: number[];
  /** For named faces with no pool. */
  names?: string[];
  pool?: Pool;
  reading?: Reading;
  /** Dice still to come, drawn as empty places. */
  blanks?: number;
}

/** More empty places than this would fill a phone's screen. */
const MAX_BLANKS = 40;

export function Dice({ faces, pool, reading, blanks = 0, names }: Props): JSX.Element {
  const dice = faces.map((face, index) => {
    // Extra dice follow the rest, and are not rolled again.
    const again = !!pool?.again?.includes(face) && index < pool.dice;
    const hit = !again && reading === "successes" && !!pool?.hits.includes(face);
    const critical = hit && !!pool?.criticals?.includes(face);
    const mark = again ? "rerolled" : critical ? "critical" : hit ? "success" : "";
    return { text: spaced(names?.[index] ?? faceText(pool, face)), hit, mark };
  });
  const spoken = dice.map(({ text, mark }) => (mark ? `${text} (${mark})` : text)).join(", ");
  return (
    <span class="dice" role="img" aria-label={spoken ? `Dice: ${spoken}` : "No dice yet"}>
      {dice.map(({ text, hit, mark }, index) => (
        <span
          key={index}
          class={classes("die", hit && "success", mark, text.length > 2 && "named")}
        >
          {text}
        </span>
      ))}
      {Array.from({ length: Math.min(blanks, MAX_BLANKS) }, (_, index) => (
        <span key={`blank-${index}`} class="die blank" />
      ))}
    </span>
  );
}
