// From two army lists to an attack that is logged by tapping, and a what-if of it.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";

import type { State } from "../../web/src/api/types";
import { expectAccessible, PHONE, press, screenshot, useClub } from "./harness";
import { figures, invite, logged, Scribe } from "./scribe";

const club = useClub();

const ROSTERS = "../shared/vectors/rosters";
const MADE_UP = "examples/lists/harbour-watch.rosz";

async function setUp(system: string): Promise<{ game: string; umpire: Scribe }> {
  const game = await club.importGame(
    `game system=${system}\nside id=red name=Red\nside id=blue name=Blue\n`,
  );
  const page = await club.open(`#/games/${game}/main/setup`, { screen: PHONE });
  return { game, umpire: new Scribe(page) };
}

function chooseList({ page }: Scribe, side: string, file: string): Promise<void> {
  return page.getByRole("region", { name: side }).locator("input[type=file]").setInputFiles(file);
}

async function goToTable({ page }: Scribe, game: string): Promise<void> {
  await club.api(`/games/${game}/branches/main/actions`, { do: "turn" });
  await page.goto(page.url().replace(/setup.*/, "table"));
  await page.getByRole("heading", { name: "Turn 1" }).waitFor();
  // The weapons come with the offers, for which a slow server is given only a few seconds.
  await new Scribe(page).hasEngine();
}

test(
  "two real lists are imported, an attack is logged with no number typed, and it is forked",
  { skip: !existsSync(ROSTERS) && `${ROSTERS} is absent` },
  async () => {
    const { game, umpire } = await setUp("hit-wound-save");
    const { page, sheet } = umpire;
    await chooseList(umpire, "Red", `${ROSTERS}/necrons.rosz`);
    await sheet.getByText("6 figures, 1,205 points").waitFor();
    await screenshot(page, "army-list");
    await umpire.confirm("Add 4 units");
    await chooseList(umpire, "Blue", `${ROSTERS}/ultramarines.rosz`);
    await sheet.getByText("22 figures, 810 points").waitFor();
    await umpire.confirm("Add 10 units");
    await goToTable(umpire, game);

    // The blade has 4 attacks that hit on 2. Strength 8 wounds toughness 4 on 2, and a save of 3
    // less 3 is a 6. Each wound does 2 damage, which is one figure.
    await umpire.aim("Overlord", "Assault Intercessor Squad 2");
    await sheet.getByRole("button", { name: "Tachyon arrow" }).waitFor();
    await screenshot(page, "weapons");
    await umpire.press("Overlord's blade", sheet);
    await umpire.roll("Roll 4 d6 needing", [1, 2, 3, 4]);
    await umpire.roll("Roll 3 d6 needing 2", [2, 2, 2]);
    await umpire.roll("Roll 3 d6 needing 6", [6, 5, 5]);
    await screenshot(page, "armed-attack");
    await umpire.log();
    await umpire.sees("Assault Intercessor Squad 2", 3);

    const [attack] = await logged(club, game, "attack");
    await page.goto(page.url().replace(/table.*/, `what-if?at=${attack?.id ?? ""}`));
    await sheet
      .getByRole("textbox", { name: /^Wounds taken/ })
      .first()
      .fill("2");
    await press(page, "See what happens");
    await page.getByRole("region", { name: "Verdict" }).waitFor();
    const { items } = await club.api<{ items: { name: string }[] }>(`/games/${game}/branches`);
    const forked = await club.api<State>(`/games/${game}/branches/${items[1]?.name ?? ""}/state`);
    const squad = "blue-assault-intercessor-squad-2";
    assert.equal(forked.units.find(({ id }) => id === squad)?.figures, 4);
    assert.equal((await figures(club, game))[squad], 3);
  },
);

test("counts are corrected in the preview, and free play rolls the corrected weapons", async () => {
  const { game, umpire } = await setUp("free-play");
  const { page, sheet } = umpire;
  await chooseList(umpire, "Red", "README.md");
  await page.getByRole("alert").getByText("this is no army list").waitFor();

  await chooseList(umpire, "Red", MADE_UP);
  const count = (unit: string) =>
    sheet.getByRole("group", { name: unit }).getByRole("textbox", { name: "Figures" });
  await count("Marines").fill("2");
  await count("Walker").fill("0");
  await sheet.getByText("2 figures, 80 points (the list says 200)").waitFor();
  await expectAccessible(page);
  await umpire.confirm("Add 1 unit");
  await chooseList(umpire, "Blue", MADE_UP);
  await umpire.confirm("Add 2 units");
  await goToTable(umpire, game);

  // Two carbines are 4 dice that need 3. They wound the walker on 6, and its save of 2 becomes 3.
  await umpire.tap(umpire.card("Marines").first());
  await umpire.tap(umpire.card("Walker"));
  await umpire.press("Carbine ×2", sheet);
  await sheet.getByText(/^Walker: .*T 9/).waitFor();
  await expectAccessible(page);
  await umpire.roll("Roll 4 d6 needing", [3, 2, 2, 2]);
  await umpire.roll("Roll 1 d6 needing 6", [6]);
  await umpire.roll("Roll 1 d6 needing 3", [2]);
  await umpire.log();
  await umpire.card("Walker").getByText("1 wound").waitFor();
  assert.deepEqual(await figures(club, game), {
    "red-marines": 2,
    "blue-marines": 5,
    "blue-walker": 1,
  });
});

test("the table says whose turn it is, and a player passes it on", async () => {
  const game = await club.importGame(`game system=hit-wound-save
side id=red name=Red
side id=blue name=Blue
unit id=squad side=red figures=5
turn
player side=red
phase name=fight`);
  const token = await invite(club, game, "Ann", { role: "player", side: "red" });
  const ann = await Scribe.at(club, game, { token });
  await ann.page.getByText("Red to play").waitFor();
  await screenshot(ann.page, "player-turn");
  await ann.press("Over to Blue");
  await ann.page.getByText("Blue to play").waitFor();
  const { active, phase } = await club.api<State>(`/games/${game}/branches/main/state`);
  assert.deepEqual([active, phase], ["blue", "start"]);
});
