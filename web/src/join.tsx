// The start of the page to which every QR code leads. An invitation goes on to the app. The code
// for a new address is answered here, from the browser's cache, since the server has left this one.
//
// The two share a page because Chrome caches a page that was opened from outside the browser apart
// from one that a script fetched. Scanning an invitation is what keeps it for the next scan.
import "./styles/tokens.css";
import "./styles/base.css";
import "./ui/ui.css";

import { render } from "preact";

import { startTheme } from "./app/theme";
import { MoveForm } from "./moving/move_form";
import { startIgnoringSecondTaps } from "./ui/second_tap";

const address = new URLSearchParams(location.hash.slice(1)).get("to");
if (address) {
  startTheme();
  startIgnoringSecondTaps();
  addEventListener("hashchange", () => location.reload());
  render(
    <main class="page narrow stack">
      <h1>The laptop has a new address</h1>
      <MoveForm address={address} />
    </main>,
    document.getElementById("app") ?? document.body,
  );
} else {
  location.replace(`./${location.hash}`);
}
