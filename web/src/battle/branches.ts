// Branches as readers know them.
import type { Branch } from "../api/types";

export function branchTitle(branch: Branch): string {
  if (branch.title) return branch.title;
  if (branch.parent !== null) return branch.name.replace(/^what-if-/, "What-if ");
  return branch.is_line ? "As played" : "As first played";
}
