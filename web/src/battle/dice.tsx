// Dice as they fell. A success is solid and a failure hollow, so colour is not needed.
import type { JSX } from "preact";

import type { Pool, Reading } from "../api/types";
import { classes } from "../ui/classes";

interface Props {
  faces: number[];
  pool?: Pool;
  reading?: Reading;
  /** Dice still to come, drawn as empty places. */
  blanks?: number;
}

/** Past this, places for dice that are not yet rolled would only fill the screen. */
const MOST_BLANKS = 40;

export function Dice({ faces, pool, reading, blanks = 0 }: Props): JSX.Element {
  const counts = (face: number): boolean => reading === "successes" && !!pool?.hits.includes(face);
  const spoken = faces.map((face) => (counts(face) ? `${face} (success)` : face)).join(", ");
  return (
    <span class="dice" role="img" aria-label={spoken ? `Dice: ${spoken}` : "No dice yet"}>
      {faces.map((face, index) => (
        <span key={index} class={classes("die", counts(face) && "success")}>
          {face}
        </span>
      ))}
      {Array.from({ length: Math.min(blanks, MOST_BLANKS) }, (_, index) => (
        <span key={`blank-${index}`} class="die blank" />
      ))}
    </span>
  );
}
