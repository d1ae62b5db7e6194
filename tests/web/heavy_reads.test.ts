// How often the page asks for what is costly, and what it does when the server is busy.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, press, screenshot, useClub } from "./harness";
import { shows } from "./review";

const club = useClub();

test("the review asks for luck again at a new turn, or when told to, and not at every entry", async () => {
  const game = await club.importExample("fife-and-drum-dispute");
  const branch = `/games/${game}/branches/main`;
  const page = await club.open(`#/games/${game}/main/review`, { screen: PHONE });
  await page.getByRole("heading", { name: "Dice or decisions?" }).waitFor();
  await page.clock.install();
  let asked = 0;
  page.on("request", (request) => {
    if (request.url().endsWith("/luck")) asked += 1;
  });

  // The example has eight actions.
  for (const place of [9, 10, 11]) {
    await club.api(`${branch}/batch`, `note text=n${place}`);
    await shows(page, place);
  }
  const behind = page.getByText("The charts do not have the latest entries yet.");
  await behind.scrollIntoViewIfNeeded();
  await screenshot(page, "charts-behind");
  assert(asked <= 1, `luck was asked for ${asked} times`);

  for (const [place, catchUp] of [
    [12, () => press(page, "Update the charts")],
    [13, () => club.api(`${branch}/batch`, "turn")],
    [15, () => page.clock.fastForward("00:31")],
  ] as const) {
    await club.api(`${branch}/batch`, "note text=more");
    await shows(page, place);
    await behind.waitFor();
    await Promise.all([page.waitForResponse(/\/luck$/), catchUp()]);
    await behind.waitFor({ state: "detached" });
  }
});

test("a busy server is asked again, and then its refusal is shown with a way to retry", async () => {
  const game = await club.importExample("fife-and-drum-dispute");
  const page = await club.open(`#/games/${game}/main/review`);
  let refusals = 5;
  await page.route(/\/report/, async (route) => {
    if (refusals === 0) return route.continue();
    refusals -= 1;
    return route.fulfill({
      status: 503,
      headers: { "Retry-After": "0" },
      json: { type: "urn:adjutant:problem:server-busy", detail: "Too much is being read." },
    });
  });
  await press(page, "Report");
  await page.getByText("Too much is being read.").waitFor();
  assert.equal(refusals, 1);
  await press(page, "Try again");
  await page.getByTitle("The after-action report").waitFor();
});
