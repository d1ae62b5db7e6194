// The start of the app that a club's server serves. The base styles must come before the screens'.
import { start } from "./app/start";

import { App } from "./app/app";
import { startKeepingReceipts } from "./audit/receipts";
import { startPreparingToMove } from "./moving/prepare";
import { startWatchingHealth } from "./storage/health";

startKeepingReceipts();
startWatchingHealth();
start(<App />);
startPreparingToMove();
