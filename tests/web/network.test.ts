// Several devices at one table, on bad Wi-Fi.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";

import { DESKTOP, expectAccessible, PHONE, screenshot, useClub } from "./harness";
import { figures, FIRE_PHASE, invite, logged, Scribe, VOLLEY } from "./scribe";

const club = useClub();

const WRITES = /\/actions\?(?!.*preview)/;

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

test("where the server's result is not the phone's, the page says so until it is read", async () => {
  const { game, ann, ben } = await twoPhones();
  await ben.goOffline();
  await ann.aim("33rd Foot", "1st Maryland");
  await ann.roll("Roll 7 d10", VOLLEY);
  await ann.log();
  await ben.aim("Royal Welch", "1st Maryland");
  await ben.roll("Roll 4 d10", [1, 6, 7, 8]);
  await ben.confirm();
  await ben.sees("1st Maryland", 23);
  await ben.reconnect();

  const summary = ben.page.getByRole("region", { name: "How your entries landed" });
  await summary.getByText(/result differs.* 18/).waitFor();
  await ben.page.reload();
  await summary.getByText(/This device had.* 23/).waitFor();
  assert.doesNotMatch(await summary.innerText(), /dice needing/, "the rolls were the same");
  await screenshot(ben.page, "result-differs");
  await expectAccessible(ben.page);
  assert.equal((await figures(club, game))["1md"], 18);
  await ben.press("Look at 1 different result", ben.dock);
  await ben.press("OK", summary);
  await summary.waitFor({ state: "detached" });
  assert.doesNotMatch(await ben.dock.innerText(), /different result/);
});

test("a volley that both phones logged is no conflict, and holds up no later entry", async () => {
  const { game, ann, ben } = await twoPhones();
  await ben.aim("33rd Foot", "1st Maryland");
  await ben.roll("Roll 7 d10", VOLLEY);
  await ben.goOffline();
  await ben.confirm();
  await ben.aim("Royal Welch", "2nd Maryland");
  await ben.roll("Roll 4 d10", [1, 6, 7, 8]);
  await ben.confirm();
  await ann.aim("33rd Foot", "1st Maryland");
  await ann.roll("Roll 7 d10", VOLLEY);
  await ann.log();

  await ben.page.context().setOffline(false);
  await ann.sees("2nd Maryland", 23);
  await ann.page.getByText(/Entered by Ann .* and again by Ben/).waitFor();
  assert.equal((await figures(club, game))["1md"], 24 - 5 - 5);
  await ann.press("Drop the second");
  await ben.sees("1st Maryland", 24 - 5);
});

test("entries made while the server is down survive a reload, and arrive in order", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  await scribe.hasEngine();
  await club.killServer();
  await scribe.page.getByText("Offline").waitFor();

  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.roll("Roll 7 d10", VOLLEY);
  await screenshot(scribe.page, "offline-sheet");
  await scribe.confirm();
  await scribe.aim("Royal Welch", "1st Maryland");
  await scribe.roll("Roll 4 d10", [1, 6, 7, 8]);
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

test("an entry that the server refuses can be edited with its dice kept, or discarded and restored", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  await scribe.goOffline();
  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.roll("Roll 7 d10", VOLLEY);
  await scribe.confirm();
  await scribe.aim("Royal Welch", "2nd Maryland");
  await scribe.press("Hits only");
  await scribe.keys("Hits", [2]);
  await scribe.confirm();
  const refuse = { status: 422, json: { detail: "the umpire says no" } };
  await scribe.page.route(WRITES, (route) =>
    route.request().postData()?.includes("33rd") ? route.fulfill(refuse) : route.continue(),
  );

  await scribe.page.context().setOffline(false);
  await scribe.dock.getByText("Waits for an earlier entry").waitFor();
  await scribe.page.getByRole("alert").getByText("The umpire says no").waitFor();
  await screenshot(scribe.page, "refused");
  await scribe.press("Discard");
  await scribe.saved();
  await scribe.page.getByText("1 entry discarded").click();
  await scribe.press("Restore");
  await scribe.press("Edit");
  await scribe.page.unrouteAll({ behavior: "wait" });
  await scribe.confirm();
  await scribe.reconnect();
  assert.deepEqual(
    (await logged(club, game, "fire")).map(({ throws }) => throws[0]?.result),
    [2, 5],
  );
});

test("an entry whose reply was lost is taken once, and can be undone while in doubt", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  const loseReplies = () =>
    scribe.page.route(WRITES, async (route) => {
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
  await scribe.sees("2nd Maryland", 24);
  await scribe.page.unrouteAll({ behavior: "wait" });
  await scribe.dock.getByText("Undone", { exact: true }).waitFor();
  assert.deepEqual(
    (await logged(club, game, "fire")).map(({ standing }) => standing),
    ["played", "retracted"],
  );
});

test("a reply that stalls after its headers is given up, and the entry is taken once", async (t) => {
  const stalling = createServer((_, response) => {
    response.writeHead(201, { "Content-Type": "application/json" }).write('{"id":');
  });
  await once(stalling.listen(0, "127.0.0.1"), "listening");
  t.after(() => stalling.close().closeAllConnections());
  const url = `http://127.0.0.1:${(stalling.address() as AddressInfo).port}/`;

  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  await scribe.hasEngine();
  await scribe.page.clock.install();
  await scribe.page.route(WRITES, async (route) => {
    await route.fetch();
    await route.continue({ url });
  });
  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.roll("Roll 7 d10", VOLLEY);
  const headers = scribe.page.waitForResponse((response) => response.status() === 201);
  await scribe.confirm();
  await headers;

  // The server has the first volley, and the page goes on without counting it twice.
  await scribe.aim("Royal Welch", "1st Maryland");
  await scribe.roll("Roll 4 d10", [1, 6, 7, 8]);
  await scribe.confirm();
  await scribe.sees("1st Maryland", 18);
  await scribe.page.clock.fastForward(11_000);
  await scribe.page.getByText("Retrying · 2 to send").waitFor();
  await scribe.page.unrouteAll({ behavior: "wait" });
  await scribe.page.clock.fastForward(11_000);
  await scribe.reconnect();
  assert.equal((await figures(club, game))["1md"], 18);
});

test("an entry that meets a 500 is sent again", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  await scribe.page.route(WRITES, (route) => route.fulfill({ status: 500, json: {} }));
  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.roll("Roll 7 d10", VOLLEY);
  await scribe.confirm();
  await scribe.page.getByText("The server has a problem, and this will be sent again").waitFor();
  await scribe.dock.getByText("Queued on this device").waitFor();
  await scribe.page.unrouteAll({ behavior: "wait" });
  await scribe.saved();
  assert.equal((await figures(club, game))["1md"], 19);
});

test("a preview that meets a 500 gives the server's reason, and is asked for again", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const page = await club.open("#/", { screen: PHONE });
  await page.context().route(/engine\.js/, (route) => route.abort());
  const fault = { status: 500, json: { detail: "the disk cannot be read" } };
  await page.route(/preview=true/, (route) => route.fulfill(fault));
  await page.goto(`${club.address}/#/games/${game}`);
  const scribe = new Scribe(page);
  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.sheet.getByText(/The server has a problem.* The disk cannot be read/).waitFor();
  assert.doesNotMatch(await scribe.sheet.innerText(), /No connection/);
  await screenshot(page, "preview-fault");
  await page.unrouteAll({ behavior: "wait" });
  await scribe.roll("Roll 7 d10", VOLLEY);
});

test("a roll that is left to the server takes no dice while it is queued", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  await scribe.goOffline();
  await scribe.aim("Royal Welch", "2nd Maryland");
  await scribe.press("Server rolls");
  await scribe.dock.getByRole("button", { name: "The server will roll", disabled: true }).waitFor();
  await screenshot(scribe.page, "server-will-roll");
  await scribe.reconnect();
  await scribe.page.getByText("Server’s dice").waitFor();
});

test("a scribe who leaves a game with entries unsent is led back to it", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  const { page } = scribe;
  await scribe.goOffline();
  await scribe.press("Next turn");
  await page.getByRole("link", { name: "all games" }).tap();
  await page.getByText("This device has 1 entry to send").waitFor();
  await screenshot(page, "unsent");
  await page.getByRole("link", { name: "Open “The rail fence”" }).tap();
  await page.getByRole("heading", { name: "Turn 2" }).waitFor();
  await scribe.reconnect();
  assert.equal((await logged(club, game, "turn")).length, 2);
});

test("two tabs share one queue, and each entry is taken once", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const first = await Scribe.at(club, game);
  const second = new Scribe(await first.page.context().newPage());
  await second.page.goto(first.page.url());
  await second.hasEngine();
  await first.goOffline();
  await first.aim("33rd Foot", "1st Maryland");
  await first.roll("Roll 7 d10", VOLLEY);
  await first.confirm();
  await second.sees("1st Maryland", 19);
  await second.aim("Royal Welch", "1st Maryland");
  await second.roll("Roll 4 d10", [1, 6, 7, 8]);
  await second.confirm();
  await first.sees("1st Maryland", 18);

  await first.reconnect();
  await second.reconnect();
  assert.deepEqual(
    (await logged(club, game, "fire")).map(({ fields }) => fields?.unit),
    ["33rd", "23rd"],
  );
});

test("with no engine and no connection, entries still keep their turns, and an undo can be restored", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const page = await club.open("#/", { screen: PHONE });
  await page.context().route(/engine\.js/, (route) => route.abort());
  await page.goto(`${club.address}/#/games/${game}`);
  const scribe = new Scribe(page);
  await scribe.sees("1st Maryland", 24);
  await page.context().setOffline(true);
  await scribe.press("Next turn");
  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.sheet.getByText("the rules have not loaded on this device").waitFor();
  await scribe.confirm();
  await scribe.press("Undo", scribe.dock);
  await scribe.press("Restore", scribe.dock);
  await club.api(`/games/${game}/branches/main/batch`, "turn\nturn");

  await scribe.reconnect();
  assert.deepEqual(
    (await logged(club, game, "fire")).map(({ turn, standing, prompt }) => [
      turn,
      standing,
      prompt?.field,
    ]),
    [[2, "played", "hit"]],
  );
});
