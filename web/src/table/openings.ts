// The dialogs that can be open over the table, one at a time.
import type { Play } from "../api/types";
import type { Order } from "./sheet/use_draft";

export type Opening =
  | { kind: "action"; order: Order }
  | { kind: "answer"; action: string }
  | { kind: "overrule" | "dispute"; play: Play }
  | { kind: "verbs"; unit?: string };
