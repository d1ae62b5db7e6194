// The dialogs that can be open over the table, one at a time.
import type { ActionRecord } from "../api/types";
import type { SheetRequest } from "./sheet/use_draft";

/** Those that lead to a new action. */
export type EntryDialog =
  { kind: "action"; request: SheetRequest } | { kind: "verbs"; unit?: string };

export type OpenDialog =
  | EntryDialog
  | { kind: "answer"; action: string }
  | { kind: "insert"; action?: ActionRecord }
  | { kind: "overrule" | "dispute" | "fix" | "amend" | "move" | "restore"; action: ActionRecord };
