// The start of the app that needs no server, and of a replay.
import { start } from "../app/start";

import { backend } from "../api/client";
import { edition } from "../app/edition";
import { startHosting } from "./hosting";
import { startLocalGames } from "./local_games";
import { readReplay } from "./page";
import { ReplayApp, startReplay } from "./replay_app";
import { StandaloneApp } from "./standalone_app";

if (edition === "replay") {
  const replay = readReplay();
  backend.local = startReplay(replay);
  start(<ReplayApp replay={replay} />);
} else {
  backend.local = startLocalGames();
  startHosting();
  start(<StandaloneApp />);
}
