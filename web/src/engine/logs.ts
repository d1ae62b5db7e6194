// Reads games from the server or the engine, in the form that `engine.load` takes. The logs are
// plain JSON, and may be stored.
import { branchPath, get, getAll, type Options, path } from "../api/client";
import type { Branch, BranchLog } from "../api/types";

/** What follows a position. There is always one log at least, with the branch's latest title. */
export async function readLog(
  game: string,
  branch: string,
  after = 0,
  options: Options = {},
): Promise<BranchLog[]> {
  const route = `${branchPath(game, branch)}/log`;
  const log = await get<BranchLog>(route, { ...options, query: { ...options.query, after } });
  return log.more ? [log, ...(await readLog(game, branch, log.head, options))] : [log];
}

/** Every branch, parents first: what follows its head in `heads`, or all that is its own. */
export async function readGameLogs(
  game: string,
  heads: Record<string, number> = {},
  options: Options = {},
): Promise<BranchLog[]> {
  const held = new Map(Object.entries(heads));
  const logs: BranchLog[] = [];
  for (const branch of await getAll<Branch>(path`/games/${game}/branches`, options)) {
    logs.push(
      ...(await readLog(game, branch.name, held.get(branch.name) ?? branch.shared, options)),
    );
  }
  return logs;
}
