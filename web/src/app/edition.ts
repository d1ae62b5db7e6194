// Which form of the app this page is. Its HTML says so, unless a club's server served it.

export type Edition = "server" | "standalone" | "replay";

/** The id of the element that holds a replay's game. */
export const REPLAY_DATA = "replay-data";

export const edition = document.getElementById(REPLAY_DATA)
  ? "replay"
  : ((document.documentElement.dataset.edition ?? "server") as Edition);

/** Without one there are no members, club records, receipts or audit trail. */
export const hasServer = edition === "server";
