// A turn of each system, logged by tapping on a phone. The dice and their results are those that
// each system's playthrough in examples/ works out by hand.
import assert from "node:assert/strict";
import { test } from "node:test";

import { screenshot, useClub } from "./harness";
import { figures, logged, muster, Scribe } from "./scribe";

const club = useClub();

async function begin(system: string): Promise<{ game: string; scribe: Scribe }> {
  const game = await club.importGame(muster(`${system}-playthrough`));
  const scribe = await Scribe.at(club, game);
  await scribe.press("Begin");
  await scribe.saved();
  return { game, scribe };
}

async function endTurn(scribe: Scribe): Promise<void> {
  await scribe.press("Next turn");
  await scribe.saved();
  await scribe.page.getByRole("heading", { name: "Turn 2" }).waitFor();
}

test("a turn of Fife & Drum, with a tied initiative rolled again", async () => {
  const { game, scribe } = await begin("fife-and-drum");
  await scribe.phase("Initiative");
  await scribe.press("Initiative", scribe.dock);
  await scribe.roll("(british)", [6]);
  await scribe.roll("(american)", [6]);
  await scribe.roll("(british)", [3]);
  await scribe.roll("(american)", [8]);
  await scribe.press("Fire first", scribe.sheet);
  await scribe.log();

  await scribe.phase("Fire");
  await scribe.aim("Virginia Rifles", "33rd Foot");
  await scribe.roll("Roll 6 d10 needing 2 or less", [2, 7, 1, 9, 3, 5]);
  await scribe.log();
  await scribe.tap(scribe.dock.getByRole("button", { name: /Morale.*33rd Foot/ }));
  await scribe.roll("Roll 2 d10 needing 9 or less", [4, 9]);
  await scribe.log();
  await endTurn(scribe);

  assert.equal((await figures(club, game))["33rd"], 22);
  assert.match((await logged(club, game, "initiative"))[0]?.notation ?? "", /roll-british=6,3/);
  await scribe.assertNoWarnings();
});

test("a turn of Colonial Wars, with stated facts and a choice of who falls", async () => {
  const { game, scribe } = await begin("colonial-wars");
  await scribe.phase("Fire");
  await scribe.aim("Rangers", "Warriors");
  await scribe.state("Range in inches", "16");
  await scribe.press("Rough", scribe.sheet);
  await scribe.press("Yes", scribe.sheet.getByRole("group", { name: "Aimed" }));
  await scribe.press("Yes", scribe.sheet.getByRole("group", { name: "Target moved" }));
  await scribe.roll("needing 6 or more", [9, 6, 5, 2]);
  await scribe.sheet.locator(".entry-results").waitFor();
  await screenshot(scribe.page, "colonial-wars-sheet");
  await scribe.press("More", scribe.sheet);
  await scribe.state(/Who falls/, "1d10,1d8");

  await scribe.log();

  await scribe.phase("Morale");
  await scribe.tap(scribe.dock.getByRole("button", { name: /Morale.*Warriors/ }));
  await scribe.roll("needing 4 or more", [7]);
  await scribe.log();
  await endTurn(scribe);

  assert.equal((await figures(club, game)).party, 10);
  assert.match((await logged(club, game, "fire"))[0]?.notation ?? "", /falls=1d10,1d8/);
  await scribe.assertNoWarnings();
});

test("a Colonial Wars fight of three units names each in its sum, and shows who fell", async () => {
  const dice = [
    "attacker-hit-d12=4 attacker-hit-d10=1,8,5,2,9,6,3,10,7 attacker-hit-rangers=4,1,8,5",
    "defender-hit-d12=6,1 defender-hit-d10=8,3,10,7,4,1 defender-hit-d8=6,5,4,3",
  ];
  const game = await club.importGame(`${muster("colonial-wars-playthrough")}turn
phase name=melee
melee unit=line with=rangers target=party ${dice.join(" ")}`);
  const scribe = await Scribe.at(club, game);
  await scribe.page.getByText("Defender's number (Warriors against Rangers)").waitFor();
  assert.match(await scribe.dock.locator(".dock-result").innerText(), /^Warriors lose/);
});

test("a turn of Pony Wars, in which a six earns another die", async () => {
  const { game, scribe } = await begin("pony-wars");
  await scribe.phase("Reaction");
  await scribe.aim("Left horn", "B Company");
  await scribe.state("Inches to the enemy", "10");
  await scribe.roll("Roll 2 d6", [2, 3]);
  await scribe.log();

  await scribe.phase("First action");
  await scribe.aim("B Company", "Left horn");
  await scribe.state("Range in inches", "5");
  await scribe.roll("Roll 6 d6 needing 2, 3 or 6", [2, 3, 4, 5, 1, 6]);
  await scribe.roll("Roll 1 d6", [3]);
  await scribe.log();
  await endTurn(scribe);

  assert.equal((await figures(club, game)).left, 12);
});

test("a turn of Washington's Wars, with only the totals of some rolls", async () => {
  const { game, scribe } = await begin("washingtons-wars");
  await scribe.phase("Acting actions");
  await scribe.aim("Marylanders", "23rd Foot");
  await scribe.state("Range in inches", "5");
  await scribe.roll("Roll 1 d6", [1]);
  await scribe.sheet.locator(".entry").getByText("23rd Foot lose 4").waitFor();
  await screenshot(scribe.page, "washingtons-wars-sheet");
  await scribe.log();

  await scribe.tap(scribe.dock.getByRole("button", { name: /Morale.*23rd Foot/ }));
  await scribe.press("Total only", scribe.sheet);
  await scribe.keys("Total", [7]);
  await scribe.log();
  await endTurn(scribe);

  assert.equal((await figures(club, game))["23rd"], 12);
  assert.match((await logged(club, game, "morale"))[0]?.notation ?? "", /check\.total=7/);
});

test("a turn of free play, and a shared verb reached through the list of all", async () => {
  const { game, scribe } = await begin("free-play");
  await scribe.phase("Shoot");
  await scribe.aim("Archers", "Spearmen");
  await scribe.state("Number needed to hit", "5");
  await scribe.state("Number needed to save", "5");
  await scribe.state(/^Dice/, "6");
  await scribe.roll("Roll 6 d6 needing 5 or more", [6, 5, 5, 4, 2, 1]);
  await scribe.roll("Roll 3 d6", [6, 3, 1]);
  await scribe.log();

  await scribe.tap(scribe.card("Slingers"));
  await scribe.press("All actions");
  await screenshot(scribe.page, "all-actions");
  await scribe.press("Match the table", scribe.sheet);
  await scribe.state("Figures on the table", "9");
  await scribe.log();
  await endTurn(scribe);

  assert.deepEqual(await figures(club, game), { riders: 8, archers: 12, spears: 14, slings: 9 });
});
