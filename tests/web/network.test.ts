// Several devices at one table, on bad Wi-Fi.
import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, expectAccessible, screenshot, useClub } from "./harness";
import { figures, FIRE_PHASE, invite, logged, Scribe, VOLLEY } from "./scribe";

const club = useClub();

async function twoPhones(): Promise<{ game: string; ann: Scribe; ben: Scribe }> {
  const game = await club.importGame(FIRE_PHASE);
  const join = async (name: string): Promise<Scribe> =>
    Scribe.at(club, game, { token: await invite(club, game, name, { role: "umpire" }) });
  return { game, ann: await join("Ann"), ben: await join("Ben") };
}

test("two phones log different combats at once, and a spectator follows with no controls", async () => {
  const { game, ann, ben } = await twoPhones();
  const token = await invite(club, game, "Hall screen", { role: "spectator" });
  const hall = await Scribe.at(club, game, { token, screen: DESKTOP, theme: "dark" });

  await ann.aim("33rd Foot", "1st Maryland");
  await ben.aim("Royal Welch", "2nd Maryland");
  await ann.roll("Roll 7 d10", VOLLEY);
  await ben.roll("Roll 4 d10", [1, 6, 7, 8]);
  await ann.log();
  await ben.log();

  for (const device of [ann, ben, hall]) {
    await device.sees("1st Maryland", 19);
    await device.sees("2nd Maryland", 23);
  }
  await hall.page.getByText("Royal Welch fire on").waitFor();
  await screenshot(hall.page, "spectator-dark");
  assert.equal(await hall.page.getByRole("main").getByRole("button").count(), 0);
  assert.deepEqual(
    (await logged(club, game, "fire")).map(({ author }) => author),
    ["Ann", "Ben"],
  );
});

test("a conflict is explained, and the entry is kept until its scribe decides", async () => {
  const { game, ann, ben } = await twoPhones();
  await ann.aim("33rd Foot", "1st Maryland");
  await ben.aim("Royal Welch", "1st Maryland");
  await ann.roll("Roll 7 d10", VOLLEY);
  await ann.log();
  await ben.roll("Roll 4 d10", [1, 6, 7, 8]);
  await ben.confirm();

  const explanation = ben.page.getByText(/Ann entered “33rd Foot fire on 1st Maryland/);
  await explanation.waitFor();
  await ben.page.reload();
  await explanation.waitFor();
  await screenshot(ben.page, "conflict");
  await expectAccessible(ben.page);
  assert.equal((await figures(club, game))["1md"], 19);

  await ben.press("Send mine too");
  await ann.sees("1st Maryland", 18);
});

test("entries made while the server is down survive a reload, and arrive in order", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  await club.killServer();
  await scribe.page.getByText("Offline").waitFor();

  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.roll("Tap every die", VOLLEY);
  await screenshot(scribe.page, "offline-sheet");
  await scribe.confirm();
  await scribe.aim("Royal Welch", "1st Maryland");
  await scribe.roll("Tap every die", [1, 6, 7, 8]);
  await scribe.confirm();
  await scribe.page.getByText("Offline · 2 to send").waitFor();
  await scribe.dock.getByText("Queued on this device").waitFor();
  await screenshot(scribe.page, "offline");

  const address = scribe.page.url();
  await scribe.page.goto("about:blank");
  await club.startServer();
  await scribe.page.goto(address);
  await scribe.sees("1st Maryland", 18);
  assert.deepEqual(
    (await logged(club, game, "fire")).map(({ fields }) => fields?.unit),
    ["33rd", "23rd"],
  );
});

test("an entry that is refused on reconnecting can be edited, with its dice kept", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  await scribe.page.context().setOffline(true);
  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.state(/Inches/, "far");
  await scribe.roll("Tap every die", VOLLEY);
  await scribe.confirm();
  await scribe.aim("Royal Welch", "2nd Maryland");
  await scribe.sheet.getByText("Tap every die").waitFor();
  await scribe.press("Hits only");
  await scribe.keys("Hits", [2]);
  await scribe.confirm();

  await scribe.page.context().setOffline(false);
  await scribe.dock.getByText("Waits for an earlier entry").waitFor();
  await scribe.press("Edit");
  await scribe.sheet.getByRole("alert").waitFor();
  await scribe.state(/Inches/, "");
  await scribe.log();
  assert.deepEqual(
    (await logged(club, game, "fire")).map(({ throws }) => throws[0]?.result),
    [5, 2],
  );
});

test("an entry whose reply was lost is taken once, and can be undone while in doubt", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  const loseReplies = () =>
    scribe.page.route(/\/actions\?state=true$/, async (route) => {
      await route.fetch();
      await route.abort();
    });

  await loseReplies();
  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.roll("Roll 7 d10", VOLLEY);
  await scribe.confirm();
  await scribe.dock.getByText("Queued on this device").waitFor();
  await scribe.page.unrouteAll({ behavior: "wait" });
  await scribe.page.reload();
  await scribe.saved();
  assert.equal((await logged(club, game, "fire")).length, 1);

  await loseReplies();
  await scribe.aim("Royal Welch", "2nd Maryland");
  await scribe.roll("Roll 4 d10", [1, 6, 7, 8]);
  await scribe.confirm();
  await scribe.dock.getByText("Queued on this device").waitFor();
  await scribe.press("Undo", scribe.dock);
  await scribe.page.unrouteAll({ behavior: "wait" });
  await scribe.dock.getByText("Undone", { exact: true }).waitFor();
  assert.deepEqual(
    (await logged(club, game, "fire")).map(({ standing }) => standing),
    ["played", "retracted"],
  );
});
