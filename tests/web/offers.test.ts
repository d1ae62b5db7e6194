// The table follows the rules: it offers what a unit can do now, and asks only what applies.
import assert from "node:assert/strict";
import { test } from "node:test";

import { expectAccessible, screenshot, useClub } from "./harness";
import { figures, FIRE_PHASE, logged, muster, Scribe } from "./scribe";

const club = useClub();

/** Waits until the rules have spoken, since every verb is offered before that. */
async function offered(scribe: Scribe, unit: string): Promise<string[]> {
  await scribe.tap(scribe.card(unit));
  await scribe.page.locator(".dock[data-offered]").getByText(unit).waitFor();
  return scribe.dock.locator(".dock-verbs button").allTextContents();
}

test("a two-on-one melee is logged by tapping, and the owner shares out the losses", async () => {
  const game = await club.importGame(`${FIRE_PHASE}
chart name=melee row=regulars column=C value=5 made-up=yes
chart name=melee row=continentals column=C value=4 made-up=yes
phase name=melee`);
  const scribe = await Scribe.at(club, game);
  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.sheet.getByRole("heading", { name: /33rd Foot fight/ }).waitFor();
  await scribe.tap(scribe.sheet.getByText("Others in this fight"));
  await scribe.press("Royal Welch", scribe.sheet);
  await screenshot(scribe.page, "two-on-one");
  await expectAccessible(scribe.page);

  // FD-15: a die for every four figures of a side, so 29 and 16 roll eleven, and 24 roll six.
  await scribe.roll("Roll 11 d10 needing 5 or less", [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10]);
  await scribe.roll("Roll 6 d10 needing 4 or less", [1, 2, 3, 8, 9, 10]);
  const share = scribe.sheet.getByRole("group", { name: /33rd Foot/ });
  await share.waitFor();
  await screenshot(scribe.page, "share-out");
  await scribe.press("1", share);
  await scribe.log();

  const left = await figures(club, game);
  assert.deepEqual([left["33rd"], left["23rd"], left["1md"]], [29 - 1, 16 - 2, 24 - 5]);
  assert.equal((await logged(club, game, "melee")).length, 1);
});

test("infantry are not asked for a gun's range, and guns are", async () => {
  const scribe = await Scribe.at(
    club,
    await club.importGame(FIRE_PHASE.replace("figures=4", "figures=4 pounds=6")),
  );
  // A slow server's offers are given up after a few seconds, and the engine's never are.
  await scribe.hasEngine();
  const range = scribe.sheet.getByRole("textbox", { name: /Inches/ });
  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.sheet.getByText("Roll 7 d10").waitFor();
  assert.equal(await range.count(), 0);
  await scribe.press("Close");
  await scribe.aim("Royal Artillery", "1st Maryland");
  await range.waitFor();
});

test("rangers are not offered a gun's drill, and retreating warriors can rally", async () => {
  const game = await club.importGame(`${muster("colonial-wars-playthrough")}turn
adjust unit=party status=retreating
turn`);
  const scribe = await Scribe.at(club, game);
  assert.doesNotMatch((await offered(scribe, "Rangers")).join(), /limber/i);
  await scribe
    .card("Warriors")
    .getByText(/^\d+ d10 figures$/)
    .waitFor();
  await screenshot(scribe.page, "offers");
  await scribe.press("All actions");
  const others = scribe.sheet.locator("section", { hasText: "Not by the rules" });
  await others.getByRole("button", { name: "Limber", exact: true }).waitFor();
  await scribe.press("Close");
  assert.match((await offered(scribe, "Warriors")).join(), /Rally/);
});

test("cover given for a volley is not asked for again in the morale test", async () => {
  const game = await club.importGame(`game system=washingtons-wars
side id=british name=British
side id=american name=American
unit id=sc side=american name=Militia type=line figures=16 weapon=musket fire=C
unit id=voi side=british name=Volunteers type=line figures=20 weapon=musket morale=C
chart name=fire-rating row=C value=1
turn
fire unit=sc target=voi range=5 cover=fence attack=1 combo.total=7`);
  const scribe = await Scribe.at(club, game);
  assert.match((await offered(scribe, "Volunteers"))[0] ?? "", /Morale/);
  await scribe.tap(scribe.dock.getByRole("button", { name: /Morale/ }));
  await scribe.sheet.getByText(/Already known.*fence/).waitFor();
  assert.equal(await scribe.sheet.getByLabel(/^Cover/).count(), 0);
  // The published Camden example: the fence is worth 2.
  await scribe.sheet.locator(".term", { hasText: /−2 .*(fence|cover)/ }).waitFor();
  await screenshot(scribe.page, "known-facts");
});
