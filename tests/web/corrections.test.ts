// Putting the record right from the table. In these battles a unit rolls a die for each four
// figures, and both the 33rd and the Marylanders hit on 5 or less.
import assert from "node:assert/strict";
import { test } from "node:test";

import type { Locator } from "playwright-core";

import type { State } from "../../web/src/api/types";
import { DESKTOP, expectAccessible, PHONE, screenshot, useClub } from "./harness";
import { figures, FIRE_PHASE, invite, logged, Scribe, VOLLEY } from "./scribe";

const club = useClub();

const BRITISH_VOLLEY = `fire unit=33rd target=1md hit=${VOLLEY.join()}\n`;
/** Six dice from 24 figures. Only the last two hit, and 19 figures roll neither. */
const RETURN_FIRE = `chart name=fire row=continentals column=C value=5 made-up=yes
fire unit=1md target=23rd hit=6,7,8,9,1,2
`;
const ROUT = `${BRITISH_VOLLEY}morale unit=1md test=7,6\n`;

function entry(scribe: Scribe, text: string): Locator {
  return scribe.page.locator(".journal .entry", { hasText: text });
}

async function choose(scribe: Scribe, list: string, label: string): Promise<void> {
  await scribe.sheet.getByRole("combobox", { name: list }).selectOption({ label });
}

async function firers(game: string): Promise<unknown[]> {
  return (await logged(club, game, "fire")).map(({ fields }) => fields?.unit);
}

async function expectInTrail(scribe: Scribe, kind: string, text: RegExp): Promise<void> {
  await scribe.page.getByRole("link", { name: "Audit" }).click();
  await scribe.page.getByRole("combobox", { name: "Kind" }).selectOption({ label: kind });
  await scribe.page.locator(".trail-entry", { hasText: kind }).getByText(text).waitFor();
}

test("a forgotten volley is inserted where it happened, after a preview", async () => {
  const game = await club.importGame(`${FIRE_PHASE}${RETURN_FIRE}turn\n`);
  const scribe = await Scribe.at(club, game);
  await scribe.sees("Royal Welch", 14);

  await scribe.press("Forgot one?");
  await choose(scribe, "When", "Before: 1st Maryland fire on Royal Welch");
  const then = (name: string): Locator => scribe.sheet.locator(".unit", { hasText: name });
  await then("Royal Welch").locator("strong").getByText("16").waitFor();
  await screenshot(scribe.page, "forgotten-where");
  await expectAccessible(scribe.page);
  await scribe.tap(then("33rd Foot"));
  await scribe.tap(then("1st Maryland"));
  await scribe.roll("Roll 7 d10 needing 5 or less", VOLLEY);

  const preview = scribe.page.getByRole("region", { name: "What would change" });
  await preview.getByRole("row", { name: /Royal Welch 14 figures.* 16 figures/ }).waitFor();
  await screenshot(scribe.page, "forgotten-preview");
  await expectAccessible(scribe.page);
  assert.deepEqual(await firers(game), ["1md"]);

  await scribe.confirm("Insert it");
  await scribe.sees("1st Maryland", 19);
  await scribe.sees("Royal Welch", 16);
  assert.deepEqual(await firers(game), ["33rd", "1md"]);
  assert.equal((await logged(club, game, "fire"))[0]?.turn, 1);
  const flagged = scribe.page.getByRole("region", { name: "Flagged actions" });
  await flagged.getByText(/As played: .*6 dice.*2 hits/).waitFor();
  await screenshot(scribe.page, "forgotten-done");
  await expectInTrail(scribe, "Inserted", /33rd Foot fire on 1st Maryland/);
});

test("a volley logged in the wrong turn is moved", async () => {
  const game = await club.importGame(`${FIRE_PHASE}${RETURN_FIRE}turn\n${BRITISH_VOLLEY}`);
  const scribe = await Scribe.at(club, game);
  await scribe.press("Fix", scribe.dock);
  await scribe.press("Move it to another place");
  await choose(scribe, "Turn", "1");
  await choose(scribe, "When", "Before: 1st Maryland fire on Royal Welch");
  await scribe.sheet.getByRole("row", { name: /Royal Welch 14 figures.* 16 figures/ }).waitFor();
  await screenshot(scribe.page, "move");
  await expectAccessible(scribe.page);
  await scribe.confirm("Move it there");

  await scribe.sees("Royal Welch", 16);
  assert.deepEqual(await firers(game), ["33rd", "1md"]);
  await expectInTrail(scribe, "Moved", /33rd Foot fire on 1st Maryland/);
});

test("a double tap on Restore it does not reach the buttons behind the dialog", async () => {
  const game = await club.importGame(FIRE_PHASE + BRITISH_VOLLEY);
  const scribe = await Scribe.at(club, game);
  await scribe.press("Undo", scribe.dock);
  await scribe.press("Restore", scribe.dock);
  await scribe.sheet.getByRole("row", { name: /1st Maryland 24 figures.* 19 figures/ }).waitFor();
  const presses = await scribe.page.evaluateHandle(() => {
    const targets: string[] = [];
    document.addEventListener("click", ({ target }) => {
      targets.push((target as HTMLElement).innerText);
    });
    return targets;
  });
  await scribe.sheet.getByRole("button", { name: "Restore it" }).dblclick();
  await scribe.sees("1st Maryland", 19);
  assert.deepEqual(await presses.jsonValue(), ["Restore it"]);
});

test("a volley is inserted at the end of a phase, and the dock leads to what it changed", async () => {
  const game = await club.importGame(
    `${FIRE_PHASE}phase name=melee\nturn\nphase name=fire\n${RETURN_FIRE}`,
  );
  const scribe = await Scribe.at(club, game);
  await scribe.press("Other actions");
  await scribe.press("Forgot one?", scribe.sheet);
  await choose(scribe, "When", "At the end of the fire phase");
  for (const name of ["33rd Foot", "1st Maryland"])
    await scribe.tap(scribe.sheet.locator(".unit", { hasText: name }));
  await scribe.roll("Roll 7 d10", VOLLEY);
  await scribe.confirm("Insert it");
  await scribe.sees("Royal Welch", 16);
  const [volley] = await logged(club, game, "fire");
  assert.deepEqual([volley?.turn, volley?.phase], [1, "fire"]);

  await entry(scribe, "33rd Foot fire").scrollIntoViewIfNeeded();
  await scribe.press("Look at 1 changed action", scribe.dock);
  await scribe.page.waitForFunction(() => scrollY === 0);
  await scribe.page.getByRole("region", { name: "Flagged actions" }).waitFor();
});

test("the units of a forgotten action stay where they are between its two taps", async () => {
  const game = await club.importGame(`${FIRE_PHASE}turn\n`);
  for (const screen of [PHONE, DESKTOP]) {
    const scribe = await Scribe.at(club, game, { screen });
    await scribe.press("Forgot one?");
    const target = scribe.sheet.locator(".unit", { hasText: "1st Maryland" });
    await target.hover();
    const before = await target.boundingBox();
    await scribe.tap(scribe.sheet.locator(".unit", { hasText: "33rd Foot" }));
    await scribe.sheet.locator(".dock[data-offered]").waitFor();
    await screenshot(scribe.page, `forgotten-chosen-${screen.width}`);
    assert.deepEqual(await target.boundingBox(), before);
  }
});

test("a misread face is changed in place, and an undone action is restored", async () => {
  const game = await club.importGame(FIRE_PHASE + BRITISH_VOLLEY);
  const scribe = await Scribe.at(club, game);
  await screenshot(scribe.page, "dock");
  await scribe.press("Fix", scribe.dock);
  await scribe.press("Die 6: 8");
  await screenshot(scribe.page, "wrong-face");
  await expectAccessible(scribe.page);
  await scribe.keys("Faces", [3]);
  await scribe.sheet.getByRole("row", { name: /1st Maryland 19 figures.* 18 figures/ }).waitFor();
  await scribe.confirm("Correct the dice");
  await scribe.sees("1st Maryland", 18);

  await scribe.press("Undo", scribe.dock);
  await scribe.sees("1st Maryland", 24);
  await scribe.press("Restore", scribe.dock);
  await scribe.sheet.getByRole("row", { name: /1st Maryland 24 figures.* 18 figures/ }).waitFor();
  await scribe.confirm("Restore it");
  await scribe.sees("1st Maryland", 18);
  const volleys = await logged(club, game, "fire");
  assert.deepEqual(
    volleys.map(({ fields }) => fields?.hit),
    [[5, 5, 5, 4, 4, 3, 9]],
  );
  await expectInTrail(scribe, "Restored", /33rd Foot fire on 1st Maryland/);
});

test("a volley entered by two scribes is flagged, and one tap drops it", async () => {
  const game = await club.importGame(FIRE_PHASE + BRITISH_VOLLEY);
  const token = await invite(club, game, "Ben", { role: "player", side: "british" });
  const ben = await Scribe.at(club, game, { token });
  await ben.aim("33rd Foot", "1st Maryland");
  await ben.roll("Roll 7 d10", VOLLEY);
  await ben.log();
  await ben.sees("1st Maryland", 14);

  const duplicates = ben.page.getByRole("region", { name: "Likely duplicates" });
  await duplicates.getByText(/and again by Ben/).waitFor();
  await screenshot(ben.page, "duplicate");
  await expectAccessible(ben.page);
  await ben.press("Drop the second");
  await ben.sees("1st Maryland", 19);
  await duplicates.waitFor({ state: "detached" });
});

test("taking a routed unit off names the test that routed it as the cause", async () => {
  const game = await club.importGame(FIRE_PHASE + ROUT);
  const scribe = await Scribe.at(club, game);
  for (const unit of ["1st Maryland", "2nd Maryland"]) {
    await scribe.tap(scribe.card(unit));
    await scribe.press("All actions");
    await scribe.tap(scribe.sheet.getByRole("button", { name: /^Withdraw/ }));
    await screenshot(scribe.page, `because-${unit}`);
    await scribe.log();
  }
  const [test] = await logged(club, game, "morale");
  assert.deepEqual(
    (await logged(club, game, "withdraw")).map(({ because }) => because),
    [test?.id, undefined],
  );
});

test("a melee names the charge that led to it as the cause", async () => {
  const game = await club.importGame(
    `${FIRE_PHASE}turn\ncharge unit=33rd target=1md\nphase name=melee\n`,
  );
  const scribe = await Scribe.at(club, game);
  await scribe.hasEngine();
  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.confirm("Log it now, finish later");
  await scribe.saved();
  const [charge] = await logged(club, game, "charge");
  assert(charge);
  assert.equal((await logged(club, game, "melee"))[0]?.because, charge.id);
});

test("dice for an action that someone else has finished can be discarded", async () => {
  const game = await club.importGame(`${FIRE_PHASE}fire unit=33rd target=1md as=volley\n`);
  const scribe = await Scribe.at(club, game);
  await scribe.goOffline();
  await scribe.tap(scribe.dock.getByRole("button", { name: /^Finish/ }));
  await scribe.roll("Roll 7 d10", VOLLEY);
  await scribe.confirm();
  await club.api(`/games/${game}/branches/main/actions/volley/answers`, { hit: "9,9,9,9,9,9,1" });
  await scribe.page.context().setOffline(false);

  await scribe.page.getByText("Someone else may have finished this action first").waitFor();
  await screenshot(scribe.page, "finished-by-another");
  await scribe.press("Discard");
  await scribe.sees("1st Maryland", 23);
});

test("a player is offered only what the server will take", async () => {
  const game = await club.importGame(FIRE_PHASE + BRITISH_VOLLEY);
  const token = await invite(club, game, "Ann", { role: "player", side: "american" });
  const ann = await Scribe.at(club, game, { token });
  const buttons = entry(ann, "33rd Foot fire").getByRole("button");
  await buttons.first().waitFor();
  assert.deepEqual(await buttons.allTextContents(), ["Dispute"]);
  assert.equal(await ann.page.getByRole("button", { name: "Forgot one?" }).count(), 0);

  await ann.aim("33rd Foot", "2nd Maryland");
  await ann.dock.getByText("2nd Maryland").waitFor();
  assert.equal(await ann.sheet.count(), 0);

  await club.api(`/games/${game}/branches`, { name: "owners" });
  await ann.page.goto(`${club.address}/#/games/${game}/owners/table`);
  await entry(ann, "33rd Foot fire").waitFor();
  await ann.page.getByText("Not the line in play").waitFor();
  assert.equal(await ann.page.locator("button.unit, .turn-bar button, .dock").count(), 0);
});

test("a player is offered only their own side to score for", async () => {
  const game = await club.importGame(`${FIRE_PHASE}victory by=score\n`);
  const token = await invite(club, game, "Ann", { role: "player", side: "american" });
  const ann = await Scribe.at(club, game, { token });
  await ann.press("Score");
  const sides = ann.sheet.getByRole("group", { name: "Side" }).getByRole("button");
  await ann.tap(sides.first());
  assert.deepEqual(await sides.allTextContents(), ["American"]);
  await ann.state(/points/i, "3");
  await ann.log();
  assert.equal((await club.api<State>(`/games/${game}/branches/main/state`)).leading, "american");
});

test("logging starts in turn 6, with a unit already hurt, terms and a score", async () => {
  const game = await club.importGame(FIRE_PHASE.slice(0, FIRE_PHASE.indexOf("turn\n")));
  const scribe = await Scribe.at(club, game);
  const { page } = scribe;
  await page.getByRole("link", { name: "Set up" }).click();
  await scribe.press("Add a unit", page.getByRole("region", { name: "British" }));
  await scribe.state("Name", "Guards");
  await scribe.state(/^Figures/, "15");
  await scribe.state(/points/i, "120");
  await scribe.sheet.getByText("Already hurt").click();
  await scribe.state(/casualties|lost/i, "5");
  await scribe.press("Shaken", scribe.sheet);
  await screenshot(page, "hurt-unit");
  await scribe.confirm("Add the unit");

  await page.getByRole("link", { name: /Victory/ }).click();
  await page.getByText("Most victory points").click();
  await page.getByRole("radio", { checked: true }).waitFor();
  await screenshot(page, "victory");
  await expectAccessible(page);
  await scribe.press("Already playing? Start at a later turn");
  await scribe.state(/The turn/, "6");
  await scribe.confirm("Begin turn 6");
  await page.getByRole("heading", { name: "Turn 6" }).waitFor();

  await scribe.press("Score");
  await scribe.press("American", scribe.sheet);
  await scribe.state(/points/i, "3");
  await scribe.log();
  await page.getByRole("group", { name: "Score" }).getByText("Leading").waitFor();
  await screenshot(page, "scores");

  const { turn, leading, units } = await club.api<State>(`/games/${game}/branches/main/state`);
  const guards = units.find(({ name }) => name === "Guards");
  assert.deepEqual(
    [turn, leading, guards?.figures, guards?.casualties, guards?.status, guards?.traits.points],
    [6, "american", 15, 5, "shaken", 120],
  );
});

test("entries that release 0.1.0 left queued reach the line in play, once each", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const main = `/games/${game}/branches/main`;
  const { head } = await club.api<State>(`${main}/state`);
  const queued = ["33rd", "23rd"].map((unit, index) => ({
    route: "/actions",
    body: { do: "fire", unit, target: "1md", "hit.count": "2" },
    title: "A volley",
    concerns: [unit, "the turn"],
    seen: head,
    key: `queued-${unit}`,
    order: index + 1,
    inDoubt: index === 0,
  }));
  // The server took the first, but the phone never heard.
  const headers = {
    Authorization: `Bearer ${club.ownerToken}`,
    "Content-Type": "application/json",
  };
  await fetch(`${club.address}/api/v1${main}/actions?state=true`, {
    method: "POST",
    headers: { ...headers, "Idempotency-Key": "queued-33rd", "If-Match": `"${head}"` },
    body: JSON.stringify(queued[0]?.body),
  });
  await club.api(`/games/${game}/branches`, { name: "onward" });
  await fetch(`${club.address}/api/v1/games/${game}/branches/onward`, {
    method: "PATCH",
    headers,
    body: JSON.stringify({ adopt: true }),
  });

  const page = await club.open("#/club");
  await page.evaluate(
    ({ entries, prefix }) => {
      for (const each of entries) localStorage.setItem(prefix + each.key, JSON.stringify(each));
    },
    { entries: queued, prefix: `adjutant.outbox${main}/` },
  );
  await page.goto(`${club.address}/#/games/${game}`);
  await new Scribe(page).sees("1st Maryland", 20);
  assert.equal((await figures(club, game))["1md"], 22);
});
