// What belongs to the club and to no one game.
import "./club.css";

import type { JSX } from "preact";

import { ChartEditor } from "./chart_editor";
import { Fairness } from "./fairness";
import { Transfer } from "./transfer";

interface Props {
  /** Those of the address after #/club. */
  segments: string[];
  query: URLSearchParams;
}

const SECTIONS = [
  { name: "charts", label: "Charts", View: ChartEditor },
  { name: "dice", label: "Dice fairness", View: Fairness },
  { name: "files", label: "Import and export", View: Transfer },
] as const;

export function ClubScreen({ segments, query }: Props): JSX.Element {
  const current = SECTIONS.find(({ name }) => name === segments[0]) ?? SECTIONS[0];
  return (
    <div class="page stack">
      <h1>The club</h1>
      <nav class="club-sections" aria-label="The club">
        {SECTIONS.map(({ name, label }) => (
          <a
            key={name}
            href={`#/club/${name}`}
            aria-current={name === current.name ? "page" : undefined}
          >
            {label}
          </a>
        ))}
      </nav>
      <current.View query={query} />
    </div>
  );
}
