// What belongs to the club and to no one game.
import "./club.css";

import type { JSX } from "preact";

import type { Membership } from "../api/types";
import { PacksSection } from "../packs/packs_section";
import { StorageSection } from "../storage/storage_section";
import { Bin } from "./bin";
import { ChartEditor } from "./chart_editor";
import { ClubTrail } from "./club_trail";
import { Fairness } from "./fairness";
import { SavedForces } from "./saved_forces";
import { Transfer } from "./transfer";

interface Props {
  /** Those of the address after #/club. */
  segments: string[];
  query: URLSearchParams;
  member: Membership;
}

const SECTIONS = [
  { name: "charts", label: "Charts", View: ChartEditor },
  { name: "forces", label: "Forces", View: SavedForces },
  { name: "packs", label: "Rule packs", View: PacksSection },
  { name: "dice", label: "Dice fairness", View: Fairness },
  { name: "files", label: "Import and export", View: Transfer },
  { name: "trail", label: "Trail", View: ClubTrail },
  { name: "bin", label: "Bin", View: Bin },
  { name: "storage", label: "Backups", View: StorageSection },
] as const;

export function ClubScreen({ segments, query, member }: Props): JSX.Element {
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
      <current.View query={query} member={member} />
    </div>
  );
}
