// Re-rolls, criticals, symbols, bags, presets and the chart of odds, by tapping on a phone.
import assert from "node:assert/strict";
import { test } from "node:test";

import { screenshot, useClub } from "./harness";
import { figures, logged, Scribe } from "./scribe";

const club = useClub();

async function begin(system: string, more = ""): Promise<{ game: string; scribe: Scribe }> {
  const game = await club.importGame(`game system=${system}
side id=red name=Reds
side id=blue name=Blues
unit id=a side=red name=Squad figures=3
unit id=b side=blue name=Horde figures=40
turn
${more}`);
  const scribe = await Scribe.at(club, game);
  // The weapons come with the offers, for which a slow server is given only a few seconds.
  await scribe.hasEngine();
  return { game, scribe };
}

async function lastLine(game: string, verb: string): Promise<string> {
  return (await logged(club, game, verb)).at(-1)?.notation ?? "";
}

async function tapFaces(scribe: Scribe, asked: string, names: string[]): Promise<void> {
  await scribe.sheet.getByText(asked).first().waitFor();
  const keys = scribe.sheet.getByRole("group", { name: "Faces" });
  for (const name of names) await keys.getByText(name, { exact: true }).click();
}

test("sixty attacks are four counts, with their odds as a chart", async () => {
  const { game, scribe } = await begin(
    "hit-wound-save",
    "weapon unit=a id=guns attacks=20 skill=3 wound-need=4 sustained=1\nadjust unit=b save=4\nphase name=shoot",
  );
  await scribe.aim("Squad", "Horde");
  // Each attack has 4/6 + 1/6 hits, of which a quarter get through.
  await scribe.sheet.locator(".odds > summary", { hasText: "12.5 on average" }).waitFor();
  await screenshot(scribe.page, "dice-many");
  await scribe.keys("Hits", [41]);
  await scribe.sheet.getByText("how many of the 41 hits were critical").waitFor();
  await scribe.sheet.locator(".keypad").getByText("9", { exact: true }).click();
  await scribe.sheet.getByText("Roll 50 d6 needing 4 or more").waitFor();
  await scribe.press("Higher", scribe.sheet);
  await scribe.keys("Wounds", [36]);
  await scribe.keys("Saves", [16]);
  await scribe.tap(scribe.sheet.locator(".odds > summary"));
  await scribe.sheet.getByRole("status").getByText("At least 13").waitFor();
  await screenshot(scribe.page, "dice-odds");
  await scribe.log();
  assert.equal((await figures(club, game)).b, 20);
});

test("a preset saves an attack's re-rolls and dice, and a repeated test keeps all its facts", async () => {
  const { game, scribe } = await begin(
    "free-play",
    "test unit=b dice=2d6 need=7 status=shaken roll=6,6",
  );
  await scribe.aim("Squad", "Horde");
  await scribe.state("Number needed to hit", "4");
  await scribe.press("Left to dice: Dice", scribe.sheet);
  await scribe.press("d3", scribe.sheet);
  await scribe.press("More: Dice", scribe.sheet);
  await scribe.press("Ones", scribe.sheet.getByRole("group", { name: "Re-roll", exact: true }));
  await scribe.roll("Roll 1 d3", [2]);
  await scribe.roll("Roll 3 d6 needing 4 or more", [1, 5, 2]);
  await scribe.sheet.getByText("To hit (re-rolls)").waitFor();
  await scribe.keys("Faces", [6]);
  await scribe.press("Save as a preset", scribe.sheet);
  await scribe.state("Name of the preset", "Long bows");
  await screenshot(scribe.page, "dice-reroll");
  await scribe.press("Save", scribe.sheet);
  await scribe.log();
  assert.equal((await figures(club, game)).b, 38);

  await scribe.aim("Horde", "Squad");
  await scribe.press("long bows", scribe.sheet);
  await scribe.roll("Roll 1 d3", [1]);
  await scribe.roll("Roll 2 d6 needing 4 or more", [4, 3]);
  await scribe.log();
  assert.equal((await figures(club, game)).a, 2);

  await scribe.tap(scribe.card("Horde"));
  await scribe.press("Test", scribe.dock);
  await scribe.roll("Roll 2 d6", [2, 4]);
  await scribe.log();
  assert.match(await lastLine(game, "test"), /need=7 dice=2d6 status=shaken roll=2,4/);
});

test("symbol dice are tapped by name, or only counted", async () => {
  const { game, scribe } = await begin(
    "symbol-dice",
    "weapon unit=a id=rifle dice=1\nadjust unit=b armour=3\nphase name=actions",
  );
  await scribe.aim("Squad", "Horde");
  await scribe.press("rifle ×3", scribe.sheet);
  await tapFaces(scribe, "Roll 3 attack dice", ["Strike strike", "Blank"]);
  await screenshot(scribe.page, "dice-symbols");
  await tapFaces(scribe, "Roll 3 attack dice", ["Strike"]);
  await scribe.sheet.getByText("Roll 3 defence dice").waitFor();
  await scribe.press("Symbols only", scribe.sheet);
  await scribe.press("More: Block", scribe.sheet);
  await screenshot(scribe.page, "dice-symbol-counts");
  await scribe.press("Enter", scribe.sheet);
  await scribe.log();
  assert.match(await lastLine(game, "fire"), /attack=strike-strike,blank,strike defence.block=1/);
  assert.equal((await figures(club, game)).b, 38);
});

test("symbols are not said to be nothing while their re-rolls are awaited", async () => {
  const { scribe } = await begin("symbol-dice", "phase name=actions\naim unit=a");
  await scribe.aim("Squad", "Horde");
  await tapFaces(scribe, "Roll 3 attack dice", ["Strike", "Blank", "Blank"]);
  await scribe.sheet.getByText("Roll 2 attack dice").waitFor();
  const roll = scribe.sheet.locator(".entry-roll").first();
  assert.match(await roll.innerText(), /not yet counted$/);
  await screenshot(scribe.page, "dice-symbols-again");
  await tapFaces(scribe, "Roll 2 attack dice", ["Strike", "Blank"]);
  await roll.getByText("2 strikes").waitFor();
});

test("an action waits to be told which die is kept, even across a restart", async () => {
  const { game, scribe } = await begin("symbol-dice", "melee unit=b target=a brawl=shove,stun");
  await club.killServer();
  await club.startServer();
  await scribe.page.reload();
  await scribe.tap(scribe.dock.getByRole("button", { name: /^Finish/ }));
  await scribe.press("Stun", scribe.sheet);
  await scribe.log();
  assert.match(await lastLine(game, "melee"), /brawl-kept=stun/);
});

test("a bag shows what is left in it", async () => {
  const { game, scribe } = await begin("orders-and-pins", "draw die=red");
  await scribe.press("Other actions");
  await scribe.press("Draw an order die", scribe.sheet);
  const keys = scribe.sheet.getByRole("group", { name: "Faces" }).getByRole("button");
  await keys.first().waitFor();
  assert.deepEqual(await keys.allTextContents(), ["Redsnone left", "Blues1 left"]);
  await screenshot(scribe.page, "dice-bag");
  await tapFaces(scribe, "Draw 1 from the", ["Blues"]);
  await scribe.log();
  assert.equal(await lastLine(game, "draw"), "draw die=blue");
});
