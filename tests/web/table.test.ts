// The table screen: the ways of giving a roll, and of changing one's mind about it.
import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, expectAccessible, screenshot, useClub } from "./harness";
import { figures, FIRE_PHASE, logged, Scribe, VOLLEY } from "./scribe";

const club = useClub();

test("a repeat volley takes three taps and its dice, and keeps its facts", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.press("C", scribe.sheet);
  await scribe.sheet.getByText("Roll 7 d10 needing 5 or less").waitFor();
  await screenshot(scribe.page, "first-volley");
  await scribe.keys("Faces", VOLLEY);
  await scribe.log();
  await screenshot(scribe.page, "table");
  await expectAccessible(scribe.page);

  scribe.taps = 0;
  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.roll("Roll 7 d10 needing 5 or less", [1, 2, 6, 7]);
  // Seven dice at evens average 3.5 hits, and three or four come up 35 times in 128 each.
  await scribe.sheet.locator("summary", { hasText: "3.5" }).waitFor();
  assert.equal(await scribe.sheet.locator(".odds > ul > li", { hasText: "27%" }).count(), 2);
  await screenshot(scribe.page, "repeat-volley");
  await expectAccessible(scribe.page);
  await scribe.keys("Faces", [8, 9, 10]);
  await scribe.log();

  assert.equal(scribe.taps, 3);
  assert.equal((await figures(club, game))["1md"], 24 - 5 - 2);
  assert.match((await logged(club, game, "fire"))[1]?.notation ?? "", /class=C hit=1,2,6,7,8,9,10/);
});

test("a roll can be hits only, an outcome, the server's, or finished later", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.press("Hits only");
  await scribe.keys("Hits", [3]);
  await scribe.log();

  await scribe.aim("Royal Artillery", "2nd Maryland");
  await scribe.press("Outcome only");
  await scribe.state("Figures lost", "2");
  await scribe.log();

  await scribe.aim("Royal Welch", "1st Maryland");
  await scribe.press("Server rolls");
  await scribe.page.getByText("Server’s dice").waitFor();

  await scribe.aim("Virginia Rifles", "33rd Foot");
  await scribe.roll("Roll 6 d10", [1, 9]);
  await scribe.press("Log it now, finish later");
  await scribe.tap(scribe.dock.getByRole("button", { name: /^Finish/ }));
  await scribe.roll("Roll 4 d10", [2, 9, 9, 3]);
  await scribe.press("Take back the last answer");
  await scribe.roll("Roll 4 d10", [1]);
  await scribe.log();

  const [counted, stated, rolled, finished] = await logged(club, game, "fire");
  assert.match(counted?.notation ?? "", /hit\.count=3/);
  assert.match(stated?.notation ?? "", /outcome\.losses=2/);
  assert.deepEqual(rolled?.throws[0]?.sources, ["server", "server", "server", "server"]);
  assert.deepEqual(finished?.throws[0]?.faces, [1, 9, 2, 9, 9, 1]);
});

test("a missing chart cell is asked for in place, and a made-up one is labelled", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  await scribe.aim("Royal Artillery", "2nd Maryland");
  await scribe.press("Long", scribe.sheet.locator(".pad"));
  await scribe.sheet.getByText("Asked once").waitFor();
  await screenshot(scribe.page, "missing-cell");
  await scribe.sheet.locator(".pad").getByRole("textbox").fill("3");
  await scribe.sheet.getByRole("checkbox", { name: /made it up/ }).check();
  await scribe.press("Save the cell");
  await scribe.roll("Roll 4 d10 needing 3 or less", [6, 5, 4, 3]);
  await scribe.log();

  await scribe.sees("2nd Maryland", 23);
  await scribe.page
    .locator(".journal")
    .getByText(/made up/)
    .first()
    .waitFor();
  await scribe.page.locator(".journal").getByText("Made-up chart value").first().waitFor();
});

test("undo is one tap, and a second tap undoes nothing more", async () => {
  const game = await club.importGame(`${FIRE_PHASE}fire unit=33rd target=1md hit=${VOLLEY.join()}`);
  const scribe = await Scribe.at(club, game);
  await scribe.press("Undo", scribe.dock);
  await scribe.sees("1st Maryland", 24);
  await scribe.dock.getByText("Undone").waitFor();
  assert.equal(await scribe.dock.getByRole("button", { name: "Undo" }).count(), 0);
});

test("on a big screen, a ruling flags what it changes, and a dispute is marked", async () => {
  const game = await club.importExample("fife-and-drum-dispute");
  const scribe = await Scribe.at(club, game, { screen: DESKTOP });
  const volley = scribe.page.locator(".journal .entry", { hasText: "33rd Foot fire" });
  await scribe.press("Dispute", volley);
  await scribe.state(/What is wrong/, "29 figures roll 7 dice");
  await scribe.press("Mark as disputed");
  await volley.getByText("Claim: 29 figures roll 7 dice").waitFor();

  await scribe.press("Overrule", volley);
  await scribe.state(/dice/i, "7");
  await scribe.sheet.getByText("1 later action will come out differently").waitFor();
  await screenshot(scribe.page, "overrule-desktop");
  await scribe.press("Record the ruling");
  await scribe.sees("1st Maryland", 20);

  const flagged = scribe.page.getByRole("region", { name: "Flagged actions" });
  await flagged.getByText("Changed by a correction").waitFor();
  await screenshot(scribe.page, "table-desktop");
  await expectAccessible(scribe.page);
  await scribe.press("Accept the new result");
  await flagged.waitFor({ state: "detached" });
});

test("hostile text stays text", async () => {
  const hostile = "<img src=x onerror=alert(1)><script>alert(2)</script>";
  const game = await club.importGame(
    FIRE_PHASE.replace("33rd Foot", hostile).replace("The rail fence", hostile) +
      `note text="${hostile}"`,
  );
  const scribe = await Scribe.at(club, game);
  await scribe.aim(hostile, "1st Maryland");
  await scribe.roll(`${hostile} fire on`, VOLLEY);
  await scribe.log();
  await scribe.page.locator(".journal").getByText(`${hostile} fire on`).waitFor();
  assert.equal(await scribe.page.locator("main img, main script").count(), 0);
  await expectAccessible(scribe.page);

  const policy = (await fetch(club.address)).headers.get("Content-Security-Policy") ?? "";
  assert.match(policy, /script-src 'self';/);
  assert.doesNotMatch(policy, /unsafe/);
});
