// The replies of the review routes, as schemas/openapi/review.json describes them.
import type { Cell, Check, Play, Unit } from "../api/types";

export type Fate = Pick<Unit, "figures" | "status" | "counters">;

export interface ChainLink {
  kind: "changed" | "followed" | "set-aside" | "restored" | "waiting" | "only-a" | "only-b";
  a: Play | null;
  b: Play | null;
}

export interface Comparison {
  mattered: boolean;
  verdict: string;
  doubts: { text: string }[];
  chain: ChainLink[];
  chain_length: number;
  newly_owed: Check[];
  bounds: { id: string; text: string }[];
}

export interface Odds {
  headline: string;
  exact: boolean;
  samples: number;
  stand_ins: Cell[];
  outcomes: {
    p: number;
    fraction: string;
    text: string;
    waiting: string | null;
    happened: boolean;
  }[];
}

/** The 5th, 50th and 95th percentiles. */
export interface Spread {
  low: number;
  median: number;
  high: number;
}

export interface Forecast {
  runs: number;
  caveat: string;
  units: {
    id: string;
    name: string;
    side: string;
    played: Fate | null;
    figures: Spread;
    statuses: { status: string; p: number }[];
  }[];
  sides: { id: string; name: string; played: number; figures: Spread }[];
  unresolved: { text: string; runs: number }[];
}

export interface Simulation {
  id: string;
  status: "running" | "finished" | "cancelled" | "failed";
  runs: number;
  done: number;
  error: string | null;
  result: Forecast | null;
}
