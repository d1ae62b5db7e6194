// What-ifs and their verdicts. The battles are variations on examples/fife-and-drum-dispute.battle:
// five hits leave 1st Maryland 19 figures and needing 5 or less, so their 7 and 6 both fail and they
// rout. With four hits they need 8, and hold.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import type { Locator, Page } from "playwright-core";

import { DESKTOP, expectAccessible, PHONE, press, screenshot, useClub } from "./harness";
import { invite, Scribe } from "./scribe";

const club = useClub();

const DISPUTE = readFileSync("examples/fife-and-drum-dispute.battle", "utf8");
/** The British win 2 to 0, since a routed unit holds nothing. */
const THE_MILL = `${DISPUTE.replace(/^turn$/m, "victory by=score\nturn")}
turn
score side=british points=2 for="The fence"
score side=american points=5 unit=1md for="The mill"
end
`;

async function whatIf(notation: string, at: string, screen = DESKTOP): Promise<Page> {
  const game = await club.importGame(notation);
  return club.open(`#/games/${game}/main/what-if?at=${at}`, { screen });
}

async function verdict(page: Page): Promise<Locator> {
  await press(page, "See what happens");
  const card = page.getByRole("region", { name: "Verdict" });
  await card.waitFor();
  return card;
}

function grade(card: Locator): Promise<string> {
  return card.locator("[aria-current=true]").innerText();
}

function cells(page: Page, row: string): Promise<string[]> {
  const header = page.getByRole("rowheader", { name: row, exact: true });
  return page.getByRole("row").filter({ has: header }).getByRole("cell").allInnerTexts();
}

async function expectNoNotation(page: Page): Promise<void> {
  assert.doesNotMatch(await page.locator("main").innerText(), /\w=\w|rule\.\w|\ba\d+\b|\b1md\b/);
}

test("a ruling that changes the winner is graded so, with the scores and both lines' strength", async () => {
  const game = await club.importGame(THE_MILL);
  const page = await club.open(`#/games/${game}/main/review`);
  await page.getByRole("group", { name: "Score" }).getByText("British 2 points Won").waitFor();
  await page.goto(page.url().replace(/review.*/, "what-if?at=volley"));
  await page.getByRole("dialog").getByRole("textbox").first().fill("7");

  const card = await verdict(page);
  assert.equal(await grade(card), "Who wins");
  assert.match(await card.locator(".verdict-text").innerText(), /American.* win.*1st Maryland/s);
  assert.deepEqual(await cells(page, "American"), [
    "0 points, 5 figures lost",
    "5 points, 4 figures lost, ahead",
  ]);
  await page.getByText("The lines part in turn 1, and do not rejoin.").waitFor();
  await page.getByText("American: What if 20").waitFor();
  await expectNoNotation(page);
  await expectAccessible(page);
  await screenshot(page, "verdict");
  await page.setViewportSize(PHONE);
  await expectAccessible(page);
  await screenshot(page, "verdict-phone");
});

test("a volley that had not happened takes its morale test with it", async () => {
  const page = await whatIf(DISPUTE, "volley", PHONE);
  await press(page, "It had not happened");
  assert.equal(await grade(await verdict(page)), "A unit’s fate");
  assert.deepEqual(await cells(page, "1st Maryland"), ["19 figures, routed", "24 figures, good"]);
  await page.getByRole("region", { name: "Set aside" }).getByText("test morale").waitFor();
  await expectNoNotation(page);
});

test("two changes are tried together, and one that is removed is not", async () => {
  const page = await whatIf(DISPUTE, "volley", PHONE);
  await page.getByRole("dialog").getByRole("textbox").first().fill("7");
  await press(page, "And another change");
  await page.getByLabel("Action").selectOption({ label: "1st Maryland test morale" });
  await press(page, "It had not happened");
  await press(page, "And another change");
  await page.getByRole("button", { name: /^Remove: Without/ }).click();
  await page.getByLabel("Action").selectOption({ label: "1st Maryland test morale" });
  await page.getByLabel(/: faces$/).fill("9,10");
  await expectAccessible(page);
  await screenshot(page, "edits-phone");

  // Four hits, but both dice fail against 8 too: they rout either way.
  assert.equal(await grade(await verdict(page)), "Figures");
  assert.deepEqual(await cells(page, "1st Maryland"), ["19 figures, routed", "20 figures, routed"]);
});

test("a player asks what if a forgotten volley had been remembered", async () => {
  const game = await club.importGame(
    DISPUTE.replace(/ rule.dice=8 why="[^"]*"/, "").replace("4,8,9,7,2", "4,8,9,2"),
  );
  const cell = { name: "fire", row: "continentals", column: "C", value: 4, "made-up": "yes" };
  await club.api(`/games/${game}/branches/main/actions?turn=0`, { do: "chart", ...cell });
  const token = await invite(club, game, "Bea", { role: "player", side: "american" });
  const page = await club.open(`#/games/${game}/main/what-if?at=volley`, { token });
  await press(page, "We had remembered…");
  await press(page, "Just before this");
  const scribe = new Scribe(page);
  await scribe.aim("1st Maryland", "33rd Foot");
  await scribe.roll("Roll 6 d10", [1, 1, 10, 10, 10, 10]);
  await press(page, "Add it");

  // Two hits leave 27 figures, who roll 6 dice: the last of the five hits is struck. The 33rd's
  // own morale test is simulated, so the table gives the outcome over all runs.
  await verdict(page);
  assert.deepEqual(await cells(page, "1st Maryland"), [
    "19 figures, routed",
    "20 figures, still in the fight",
  ]);
});

test("a test that had come before the volley is moved there", async () => {
  const page = await whatIf(DISPUTE, "test");
  await press(page, "It had come at another time");
  await page.getByLabel("When").selectOption({ label: "Before: 33rd Foot fire on 1st Maryland" });
  await verdict(page);
  await expectNoNotation(page);
  await page.getByRole("link", { name: "Review", exact: true }).click();
  await page.locator(".move").first().waitFor();
  const order = await page.locator(".move-headline").allInnerTexts();
  assert.deepEqual(order.slice(-2), ["1st Maryland test morale", "33rd Foot fire on 1st Maryland"]);
});

test("dice that nobody rolled are simulated unasked, and their spread is given", async () => {
  const page = await whatIf(DISPUTE, "volley", PHONE);
  await page.getByRole("dialog").getByRole("textbox").first().fill("10");
  const card = await verdict(page);
  await card.getByText("share of the simulated runs").waitFor();
  // Two more dice add up to two hits to the five.
  assert.match((await cells(page, "1st Maryland"))[1] ?? "", /17 to 19/);
  assert.doesNotMatch(await card.innerText(), /It depends/);
  await expectAccessible(page);
  await screenshot(page, "spread-phone");

  // Both extra dice miss one time in four, and then nothing changes.
  await card.getByRole("heading", { name: "It may have changed only figures" }).waitFor();
  await press(page, "Adopt");
  await page.getByRole("dialog").getByText("1 action still waits").waitFor();
});

test("a missing chart cell on which the verdict turns is asked for on the spot", async () => {
  const page = await whatIf(DISPUTE, "volley", PHONE);
  await page.getByRole("dialog").getByText("Facts", { exact: true }).click();
  await page
    .locator("details", { hasText: "Facts" })
    .locator("select", { hasText: "ABCD" })
    .selectOption("D");
  const card = await verdict(page);
  await card.getByRole("heading", { name: "The verdict turns on this" }).waitFor();
  await expectAccessible(page);
  await screenshot(page, "missing-cell-phone");
  await card.getByRole("textbox").fill("3");
  await press(page, "Save the cell");
  // Only the 2 now hits.
  await page.getByRole("cell", { name: "23 figures, good" }).waitFor();
});

test("a what-if stopped at its fork with nothing changed shows no difference as play goes on", async () => {
  const game = await club.importGame(THE_MILL);
  const page = await club.open(`#/games/${game}/main/what-if?at=volley`);
  await page.getByLabel("Then").selectOption("stop");
  assert.equal(await grade(await verdict(page)), "Nothing");
  await page.getByText("Every unit ends just as it did.").waitFor();
});

test("another's what-if appears in the tree, and a correction withdraws a simulation", async () => {
  const game = await club.importGame(DISPUTE);
  const page = await club.open(`#/games/${game}/main/what-if`);
  await press(page, "Simulate");
  await page.locator(".forecast").waitFor();

  await club.api(`/games/${game}/branches`, { at: "test", set: { test: "1,1" }, title: "Steady" });
  await page.getByRole("navigation", { name: "Lines of play" }).getByText("Steady").waitFor();
  await club.api(`/games/${game}/branches/main/actions/test/amend`, { set: { test: "1,1" } });
  await page.getByText("The record has changed since the last simulation").waitFor();
  assert.equal(await page.locator(".forecast").count(), 0);
});

test("a player is offered neither a correction nor a settled dispute", async () => {
  const game = await club.importGame(DISPUTE);
  const volley = `/games/${game}/branches/main/actions/volley`;
  await club.api(`${volley}/dispute`, { claim: "Seven dice" });
  const token = await invite(club, game, "Bea", { role: "player", side: "american" });
  const page = await club.open(`#/games/${game}/main/review?at=volley`, { token });
  // The camera has no text.
  const tools = page.locator(".action-tools button", { hasText: /\w/ });
  await page.getByText("Claim: Seven dice").waitFor();
  assert.deepEqual(await tools.allInnerTexts(), ["What if", "Odds", "Dispute"]);

  await club.api(`${volley}/dispute`, { decision: "It stands" });
  await page.getByText("Decision: It stands").waitFor();
  assert.deepEqual(await tools.allInnerTexts(), ["What if", "Odds"]);
});
