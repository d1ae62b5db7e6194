// The replies of the audit routes, as schemas/openapi/audit.json describes them.

export const DEED_KINDS = [
  "opened",
  "entered",
  "answered",
  "overruled",
  "corrected",
  "undid",
  "forked",
  "supposed",
  "adopted",
  "revealed",
  "disputed",
] as const;

export interface Deed {
  position: number;
  time: string;
  author: string;
  kind: (typeof DEED_KINDS)[number];
  action: string | null;
  text: string;
  undone: boolean;
  rerolls: unknown[];
}

export interface SignedCheckpoint {
  note: string;
  key: string;
}

export interface Consistency {
  proof: string[];
  checkpoint: SignedCheckpoint;
}

export interface ServerDice {
  commitment: string;
  seed: string | null;
  rolling: boolean;
}
