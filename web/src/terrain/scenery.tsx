// The backdrop and the terrain, for an <svg> that is measured in inches.
import "./terrain.css";

import type { JSX } from "preact";

import type { Presentation, Terrain } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { useImage } from "../photos/images";

export type Shape = Omit<Terrain, "action">;

const LINES = ["road", "river", "wall"];
const BOXES = ["field", "building"];

export function TerrainShape({ shape }: { shape: Shape }): JSX.Element {
  const { kind, name, x, y, to_x, to_y } = shape;
  const width = Math.max(1, Math.abs(to_x - x));
  const height = Math.max(1, Math.abs(to_y - y));
  const middle = { x: (x + to_x) / 2, y: (y + to_y) / 2 };
  return (
    <g class={`terrain terrain-${kind}`}>
      {LINES.includes(kind) ? (
        <path d={`M${x} ${y}L${to_x} ${to_y}`} />
      ) : (
        <rect
          x={middle.x - width / 2}
          y={middle.y - height / 2}
          width={width}
          height={height}
          rx={BOXES.includes(kind) ? 0 : width + height}
        />
      )}
      <text {...middle}>{name}</text>
    </g>
  );
}

export function Scenery(props: {
  screen: GameScreenProps;
  shown: Presentation;
  width: number;
  depth: number;
}): JSX.Element {
  const { screen, shown, width, depth } = props;
  const photo = useImage(screen, shown.backdrop.image).value;
  return (
    <>
      {photo && (
        <image
          class="backdrop"
          href={photo}
          width={width}
          height={depth}
          preserveAspectRatio="none"
        />
      )}
      {shown.terrain.map((shape) => (
        <TerrainShape key={shape.action} shape={shape} />
      ))}
    </>
  );
}
