import "./styles/tokens.css";
import "./styles/base.css";
import "./ui/ui.css";
import "./battle/battle.css";
import "./app/app.css";

import { render } from "preact";

import { App } from "./app/app";
import { startTheme } from "./app/theme";
import { startKeepingReceipts } from "./audit/receipts";

startTheme();
startKeepingReceipts();
render(<App />, document.getElementById("app") ?? document.body);
