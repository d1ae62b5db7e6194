// The roster and the log sheet.
import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page as List, System } from "../../web/src/api/types";
import { expectAccessible, PHONE, screenshot, useClub } from "./harness";
import { FIRE_PHASE, invite } from "./scribe";

const club = useClub();

const WITH_AN_AMBUSH = `${FIRE_PHASE}
adjust unit=1md losses=5 status=shaken
leader id=howe side=british name="<b>Howe</b>" commander=yes attach=33rd
unit id=ambush side=american name="Morgan's Men" type=riflemen figures=6 secret=american
`;

test("a roster has a box for each figure left, and a hidden unit only if it is asked for", async () => {
  const game = await club.importGame(WITH_AN_AMBUSH);
  const page = await club.open(`#/games/${game}/main/setup`, { screen: PHONE });
  await page.getByRole("link", { name: "Roster and log sheet" }).click();
  const maryland = page.getByRole("row", { name: /1st Maryland/ });
  await maryland.getByText("19 figures, and 5 lost").waitFor();
  assert.equal(await maryland.locator("i").count(), 19);
  assert.match(await maryland.innerText(), /Shaken/);
  await page.getByText("<b>Howe</b>, in command, with 33rd Foot").waitFor();
  assert.equal(await page.getByText("Morgan").count(), 0);
  await expectAccessible(page);
  await screenshot(page, "paper");

  await page.getByLabel("Hidden units").check();
  await page.getByLabel("Roster: British").uncheck();
  await page.emulateMedia({ media: "print" });
  const printed = await page.locator("body").innerText();
  assert.match(printed, /^American[^]*Morgan's Men[^]*Log sheet/);
  assert.doesNotMatch(printed, /33rd|Print/);
});

test("a roster gives a unit's weapons", async () => {
  const game = await club.importGame(`game system=hit-wound-save
side id=red
unit id=squad side=red figures=5
weapon unit=squad id=carbine name=Carbine count=4 damage=2`);
  const page = await club.open(`#/games/${game}/main/paper`);
  await page.getByText(/^Carbine ×4 Damage.*: 2$/).waitFor();
  const pages = (await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g);
  assert.equal(pages?.length, 3, "the roster, the log sheet and the reminders have a page each");
});

test("a player cannot print the enemy's hidden unit", async () => {
  const game = await club.importGame(WITH_AN_AMBUSH);
  const token = await invite(club, game, "Red", { role: "player", side: "british" });
  const page = await club.open(`#/games/${game}/main/paper`, { token });
  await page.getByText("1st Maryland").waitFor();
  assert.doesNotMatch(await page.content(), /Morgan|Hidden/);
});

test("the log sheet lists the actions of every system", async () => {
  const page = await club.open("#/");
  for (const { id } of (await club.api<List<System>>("/systems")).items) {
    const game = await club.importGame(`game system=${id} title=${id}`);
    await page.goto(`${club.address}/#/games/${game}/main/paper`);
    await page.locator(".paper-sheet").getByText(`${id} ·`).waitFor();
    const { actions } = await club.api<System>(`/systems/${id}`);
    assert.deepEqual(
      await page.getByRole("rowheader").allTextContents(),
      actions.filter(({ shared }) => !shared).map(({ label }) => label),
    );
  }
});
