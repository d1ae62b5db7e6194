// Logging with no connection, while the umpire moves play on. The dice and their results are those
// that each system's playthrough in examples/ works out by hand.
import assert from "node:assert/strict";
import { test } from "node:test";

import type { ActionRecord, State } from "../../web/src/api/types";
import { expectAccessible, screenshot, useClub } from "./harness";
import { figures, FIRE_PHASE, invite, logged, muster, Scribe, VOLLEY } from "./scribe";

const club = useClub();

function umpireEnters(game: string, notation: string): Promise<unknown> {
  return club.api(`/games/${game}/branches/main/batch`, notation);
}

/** The battle, and every action in play order, less who entered what and when. */
async function recordOf(game: string): Promise<object> {
  const base = `/games/${game}/branches/main`;
  const { turn, phase, units, leaders, sides, owed, waiting } = await club.api<State>(
    `${base}/state`,
  );
  const { items } = await club.api<{ items: ActionRecord[] }>(`${base}/timeline`);
  const actions = items
    .filter(({ borrowed }) => !borrowed)
    .map((action) => [action.turn, action.phase, action.text, action.results, action.warnings]);
  return { turn, phase, units, leaders, sides, owed, waiting, actions };
}

/** Both the phone and the umpire begin turn 2. `online` is the same turn, as notation. */
async function expectSameAsOnline(
  setUp: string,
  online: string,
  play: (scribe: Scribe) => Promise<void>,
): Promise<void> {
  const game = await club.importGame(`${setUp}turn`);
  const scribe = await Scribe.at(club, game);
  await scribe.goOffline();
  await umpireEnters(game, "turn");
  await play(scribe);
  await scribe.press("Next turn");
  await scribe.page.getByRole("heading", { name: "Turn 2" }).waitFor();
  const shown = await scribe.page.locator(".unit").allInnerTexts();
  await scribe.reconnect();

  const expected = await club.importGame(`${setUp}turn\n${online}\nturn`);
  assert.deepEqual(await recordOf(game), await recordOf(expected));
  assert.deepEqual(await scribe.page.locator(".unit").allInnerTexts(), shown);
  assert.equal(await scribe.page.getByText("result differs").count(), 0);
}

async function begin(scribe: Scribe, phase: string): Promise<void> {
  await scribe.press(`${phase} phase`);
  await scribe.page.locator(".phases [aria-current]").getByText(phase).waitFor();
}

function owed(scribe: Scribe, name: RegExp): Promise<void> {
  return scribe.tap(scribe.dock.getByRole("button", { name }));
}

test("a turn of Fife & Drum offline, with a die for each side's initiative", () =>
  expectSameAsOnline(
    muster("fife-and-drum-playthrough"),
    `phase name=initiative
     initiative roll-british=6,3 roll-american=6,8 choice=fire-first
     phase name=fire
     fire unit=rifles target=33rd hit=2,7,1,9,3,5
     morale unit=33rd test=4,9`,
    async (scribe) => {
      await begin(scribe, "Initiative");
      await scribe.press("Initiative", scribe.dock);
      await scribe.roll("(british)", [6]);
      await scribe.roll("(american)", [6]);
      await scribe.roll("(british)", [3]);
      await scribe.roll("(american)", [8]);
      await scribe.press("Fire first", scribe.sheet);
      await scribe.confirm();
      await begin(scribe, "Fire");
      await scribe.aim("Virginia Rifles", "33rd Foot");
      await scribe.sheet.locator(".odds").waitFor();
      await scribe.roll("Roll 6 d10 needing 2 or less", [2, 7, 1, 9, 3, 5]);
      await scribe.confirm();
      await scribe.sees("33rd Foot", 22);
      await owed(scribe, /Morale.*33rd Foot/);
      await scribe.roll("Roll 2 d10 needing 9 or less", [4, 9]);
      await scribe.confirm();
    },
  ));

test("a turn of Colonial Wars offline, with a unit of mixed quality", () =>
  expectSameAsOnline(
    muster("colonial-wars-playthrough"),
    `phase name=fire
     fire unit=line target=milice range=5 hit-d12=7,1 hit-d10.count=2`,
    async (scribe) => {
      await begin(scribe, "Fire");
      await scribe.aim("Grenadiers", "Canadians");
      await scribe.state("Range in inches", "5");
      await scribe.roll("Roll 2 d12", [7, 1]);
      await scribe.sheet.getByText("Roll 18 d10").first().waitFor();
      await scribe.press("Hits only", scribe.sheet);
      await scribe.keys("Hits", [2]);
      await scribe.confirm();
      await scribe.sees("Canadians", 3);
    },
  ));

test("a turn of Pony Wars offline, in which a six earns another die", () =>
  expectSameAsOnline(
    muster("pony-wars-playthrough"),
    `phase name=first-action
     fire unit=24th target=left range=5 hit=2,3,4,5,1,6,3`,
    async (scribe) => {
      await begin(scribe, "First action");
      await scribe.aim("B Company", "Left horn");
      await scribe.state("Range in inches", "5");
      await scribe.roll("Roll 6 d6 needing 2, 3 or 6", [2, 3, 4, 5, 1, 6]);
      await scribe.roll("Roll 1 d6", [3]);
      await scribe.confirm();
      await scribe.sees("Left horn", 12);
    },
  ));

test("a turn of Washington's Wars offline, with only the total of a roll", () =>
  expectSameAsOnline(
    muster("washingtons-wars-playthrough"),
    `phase name=acting-actions
     fire unit=md target=23rd range=5 attack=1
     morale unit=23rd check.total=7`,
    async (scribe) => {
      await begin(scribe, "Acting actions");
      await scribe.aim("Marylanders", "23rd Foot");
      await scribe.state("Range in inches", "5");
      await scribe.roll("Roll 1 d6", [1]);
      await scribe.confirm();
      await scribe.sees("23rd Foot", 12);
      await owed(scribe, /Morale.*23rd Foot/);
      await scribe.press("Total only", scribe.sheet);
      await scribe.keys("Total", [7]);
      await scribe.confirm();
    },
  ));

test("a turn of free play offline, with the keys of a d20", () =>
  expectSameAsOnline(
    `${muster("free-play-playthrough")}option die=d20\n`,
    `phase name=shoot
     attack unit=archers target=spears dice=3 need=15 hit=20,15,14`,
    async (scribe) => {
      await begin(scribe, "Shoot");
      await scribe.aim("Archers", "Spearmen");
      await scribe.state("Number needed to hit", "15");
      await scribe.state(/^Dice/, "3");
      await scribe.roll("Roll 3 d20 needing 15 or more", [20, 15, 14]);
      await scribe.confirm();
      await scribe.sees("Spearmen", 14);
    },
  ));

test("a player's queued entries go into their turn, with one summary of what changed", async () => {
  const game = await club.importGame(`${FIRE_PHASE}adjust unit=23rd status=shaken\nturn`);
  const token = await invite(club, game, "Ann", { role: "player", side: "british" });
  const ann = await Scribe.at(club, game, { token });
  await ann.goOffline();
  await begin(ann, "Movement");
  await ann.tap(ann.card("Royal Welch"));
  await ann.press("All actions");
  await ann.press("Move", ann.sheet);
  await ann.state(/Inches/, "2");
  await ann.confirm();
  await begin(ann, "Fire");
  await ann.aim("33rd Foot", "1st Maryland");
  await ann.roll("Roll 7 d10", VOLLEY);
  await ann.confirm();
  await ann.press("Next turn");
  await ann.page.getByText("Offline · 5 to send").waitFor();
  await screenshot(ann.page, "offline-turn");
  await umpireEnters(game, "turn");
  await ann.reconnect();

  const summary = ann.page.getByRole("region", { name: "How your entries landed" });
  await summary.getByText("4 entries went back to where they were played, in turn 2").waitFor();
  await summary.getByText("counted once: “Turn 3”").waitFor();
  await summary.getByText("flagged for the umpire: “Turn 3”").waitFor();
  await screenshot(ann.page, "landed");
  await expectAccessible(ann.page);
  const { turn, units, owed } = await club.api<State>(`/games/${game}/branches/main/state`);
  assert.deepEqual(
    [turn, units.find(({ id }) => id === "23rd")?.status, owed.map(({ unit }) => unit)],
    [3, "shaken", ["1md"]],
  );
});

test("queued entries are answered, undone, restored and fixed, while others take their ids", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  await scribe.goOffline();
  await umpireEnters(game, "note text=Rain\nnote text=Mist");
  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.confirm("Log it now, finish later");
  await owed(scribe, /Finish: 33rd Foot/);
  await scribe.roll("Roll 7 d10", VOLLEY);
  await scribe.confirm();
  await scribe.sees("1st Maryland", 19);
  await scribe.press("Undo", scribe.dock);
  await scribe.sees("1st Maryland", 24);
  await scribe.press("Restore", scribe.dock);
  await scribe.confirm("Restore it");
  await scribe.sees("1st Maryland", 19);

  await scribe.aim("Royal Welch", "1st Maryland");
  await scribe.press("More", scribe.sheet);
  await scribe.sheet.getByLabel(/Only because of “33rd Foot/).check();
  await scribe.roll("Roll 4 d10", [1, 6, 7, 8]);
  await scribe.confirm();
  await scribe.sees("1st Maryland", 18);

  // The queue lands while the dialog about one of its entries is open.
  await scribe.press("Fix", scribe.dock);
  await scribe.reconnect();
  await scribe.press("Die 2: 6", scribe.sheet);
  await scribe.keys("Faces", [2]);
  await scribe.confirm("Correct the dice");
  await scribe.sees("1st Maryland", 17);
  await scribe.reconnect();

  assert.equal(await scribe.page.getByText("How your entries landed").count(), 0);
  const [first, second] = await logged(club, game, "fire");
  assert.deepEqual([first?.id, first?.standing, second?.because], ["a13", "played", "a13"]);
  assert.equal((await figures(club, game))["1md"], 17);
  assert((await logged(club, game, "note")).every(({ standing }) => standing === "played"));
});

test("a forgotten volley is inserted offline before a queued one, which is then moved", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  const goes = (label: string) =>
    scribe.sheet.getByRole("combobox", { name: "When" }).selectOption({ label });
  await scribe.goOffline();
  await umpireEnters(game, "note text=Rain");
  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.roll("Roll 7 d10", VOLLEY);
  await scribe.confirm();
  await scribe.sees("1st Maryland", 19);

  await scribe.press("Forgot one?");
  await goes("Before: 33rd Foot fire on 1st Maryland");
  for (const name of ["Royal Welch", "2nd Maryland"])
    await scribe.tap(scribe.sheet.locator(".unit", { hasText: name }));
  await scribe.roll("Roll 4 d10", [1, 6, 7, 8]);
  await scribe.confirm("Insert it");
  await scribe.sees("2nd Maryland", 23);
  await scribe.press("Fix", scribe.page.locator(".journal .entry", { hasText: "33rd Foot" }));
  await scribe.press("Move it to another place");
  await goes("Before: Royal Welch fire on 2nd Maryland");
  await scribe.confirm("Move it there");

  await scribe.reconnect();
  assert.deepEqual(
    (await logged(club, game, "fire")).map(({ id, fields }) => [id, fields?.unit]),
    [
      ["a12", "33rd"],
      ["a13", "23rd"],
    ],
  );
});

test("a player's copy holds no secret until the game ends", async () => {
  const hidden = "unit id=mm side=american name=Minutemen type=militia figures=8 secret=american\n";
  const game = await club.importGame(FIRE_PHASE + hidden);
  const token = await invite(club, game, "Ann", { role: "player", side: "british" });
  const ann = await Scribe.at(club, game, { token });
  await ann.hasEngine();
  const kept = async () =>
    JSON.stringify(await ann.page.context().storageState({ indexedDB: true }));
  assert.match(await kept(), /Royal Welch/);
  assert.doesNotMatch(await kept(), /Minutemen/);
  await umpireEnters(game, "end");
  await ann.sees("Minutemen", 8);
  await ann.hasEngine();
});

test("undoing a queued start of a turn leaves the umpire's start of it alone", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  await scribe.goOffline();
  await scribe.press("Next turn");
  await scribe.page.getByRole("heading", { name: "Turn 2" }).waitFor();
  await scribe.press("Undo", scribe.dock);
  await scribe.page.getByRole("heading", { name: "Turn 1" }).waitFor();
  await umpireEnters(game, "turn");
  await scribe.reconnect();
  await scribe.page.getByText("Not sent, since the other device’s entry stands").waitFor();
  await scribe.page.getByRole("heading", { name: "Turn 2" }).waitFor();
});

test("a page that loads while the API hangs opens the game as kept, with the club's charts", async () => {
  const cell = { chart: "fire", row: "continentals", column: "C", value: "4", made_up: true };
  await club.api("/systems/fife-and-drum/charts", { cells: [cell] });
  const game = await club.importGame(FIRE_PHASE);
  const token = await invite(club, game, "Bob", { role: "player", side: "american" });
  const bob = await Scribe.at(club, game, { token });
  await bob.hasEngine();
  await bob.aim("1st Maryland", "33rd Foot");
  await bob.sheet.getByText("Roll 6 d10 needing 4 or less").first().waitFor();

  await bob.page.route(/\/api\//, () => undefined);
  await bob.page.reload();
  await bob.aim("1st Maryland", "33rd Foot");
  await bob.roll("Roll 6 d10 needing 4 or less", [1, 2, 4, 5, 9, 9]);
  await bob.confirm();
  await bob.sees("33rd Foot", 26);
});
