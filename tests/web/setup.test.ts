// From an empty server to a game under way, with a second phone at the table.
import assert from "node:assert/strict";
import { test } from "node:test";

import type { Game, State } from "../../web/src/api/types";
import { expectAccessible, PHONE, screenshot, useClub } from "./harness";
import { FIRE_PHASE, Scribe } from "./scribe";

const club = useClub();

async function newestGame(): Promise<State> {
  const [game] = (await club.api<{ items: Game[] }>("/games")).items;
  return club.api<State>(`/games/${game?.id ?? ""}/branches/main/state`);
}

test("a wrong token is explained, and one in the address is taken out of it", async () => {
  const page = await club.open("", { screen: PHONE, token: "" });
  await page.getByLabel("Owner’s token").fill("not-the-token");
  await page.getByRole("button", { name: "Sign in" }).tap();
  await page.getByText("does not know that token").waitFor();
  await screenshot(page, "sign-in");
  await expectAccessible(page);

  await page.goto(`${club.address}/#token=${club.ownerToken}`);
  await page.getByText("The journal is still blank").waitFor();
  assert.equal(page.url(), `${club.address}/#/`);
});

test("a game is set up on a phone, and a player joins by its link", async () => {
  const page = await club.open("#/new", { screen: PHONE });
  const umpire = new Scribe(page);
  await page.getByLabel("Title").fill("Cowpens");
  await page.getByLabel("First side").fill("British");
  await page.getByLabel("Second side").fill("American");
  await screenshot(page, "new-game");
  await expectAccessible(page);
  await umpire.press("Start the game");

  await page
    .getByLabel("Import an order of battle")
    .setInputFiles("examples/sheets/order-of-battle.csv");
  await umpire.tap(umpire.card("33rd Foot"));
  await umpire.state("Figures", "32");
  await screenshot(page, "edit-unit");
  await umpire.press("Save", umpire.sheet);
  await umpire.sees("33rd Foot", 32);
  await umpire.press("Add a unit", page.getByRole("region", { name: "American" }));
  await umpire.state(/name/i, "Delaware Battery");
  await umpire.press("Add the unit");
  await umpire.sees("Delaware Battery", 4);
  await screenshot(page, "forces");
  await expectAccessible(page);

  await page.getByRole("link", { name: "Next: house rules" }).tap();
  await umpire.press(
    "Defender",
    page.getByRole("group", { name: "Who tests first on equal losses" }),
  );
  await screenshot(page, "house-rules");

  await page.getByRole("link", { name: "Next: people" }).tap();
  await umpire.press("American player");
  await page.getByRole("img", { name: /QR code/ }).waitFor();
  await screenshot(page, "qr-code");
  await expectAccessible(page);
  const link = await page.getByLabel("Or pass on this link").inputValue();

  const guest = await club.open(link.slice(club.address.length + 1), {
    screen: PHONE,
    token: "",
  });
  await guest.getByLabel("Your name").fill("Ann");
  await screenshot(guest, "join");
  await guest.getByRole("button", { name: "Join the game" }).tap();
  await new Scribe(guest).sees("33rd Foot", 32);
  assert.doesNotMatch(guest.url(), /invite/);

  await umpire.press("Close");
  await page.getByText("Ann", { exact: true }).waitFor();
  await screenshot(page, "people");
  await umpire.press("New phone");
  await page.getByRole("img", { name: "QR code: Join as Ann" }).waitFor();
  await umpire.press("Close");
  await umpire.press("Begin turn 1");
  await guest.getByRole("heading", { name: "Turn 1", exact: true }).waitFor();
  assert.equal((await newestGame()).options["melee-tie"], "defender");

  await page.goBack();
  await umpire.press("Remove");
  await umpire.press("Yes, remove Ann");
  await page.getByText("Nobody has joined yet.").waitFor();
});

test("a scenario's forces are saved, used again, and found by search", async () => {
  const page = await club.open("#/new");
  const umpire = new Scribe(page);
  await page.getByRole("radio", { name: /^Washington/ }).check();
  await page.getByRole("radio", { name: /^Camden/ }).check();
  await umpire.press("Start the game");
  await umpire.press("Save these forces");
  await umpire.state("Name", "Southern armies");
  await umpire.press("Save", umpire.sheet);
  await umpire.sheet.waitFor({ state: "detached" });
  await screenshot(page, "forces-desktop");
  const original = await newestGame();

  await page.goto(`${club.address}/#/new`);
  await page.getByLabel("Title").fill("The rematch");
  await page.getByRole("radio", { name: /^Washington/ }).check();
  await page.getByRole("checkbox", { name: /^Southern armies/ }).check();
  await umpire.press("Start the game");
  await page.locator(".unit").first().waitFor();
  const rematch = await newestGame();
  assert.equal(rematch.title, "The rematch");
  assert.deepEqual(rematch.units, original.units);

  await page.getByRole("link", { name: "Adjutant: all games" }).click();
  await page.locator(".game-row").nth(1).waitFor();
  await screenshot(page, "games-desktop");
  await expectAccessible(page);
  await page.getByRole("searchbox").fill("rematch");
  await page.locator(".game-row").nth(1).waitFor({ state: "detached" });
  assert.deepEqual(await page.locator(".game-row-title").allTextContents(), ["The rematch"]);
});

test("a hidden unit's form shows who sees it, and can put it back in the open", async () => {
  const hidden = "unit id=mm side=american name=Minutemen type=militia figures=8 secret=american";
  const game = await club.importGame(`game system=fife-and-drum\nside id=american\n${hidden}`);
  const page = await club.open(`#/games/${game}/main/setup`, { screen: PHONE });
  const umpire = new Scribe(page);
  await umpire.tap(umpire.card("Minutemen"));
  await umpire.sheet.getByRole("button", { name: "American", pressed: true }).tap();
  await umpire.press("Save", umpire.sheet);
  await umpire.card("Minutemen").getByText("Hidden").waitFor({ state: "detached" });
  const { units } = await club.api<State>(`/games/${game}/branches/main/state`);
  assert.equal(units[0]?.secret, null);
});

test("the chart cells that a secret borrows do not crowd it out of the journal", async () => {
  const types = ["grenadiers", "continentals", "riflemen", "militia", "indians", "cavalry"];
  const cells = types.flatMap((type) =>
    ["A", "B", "C", "D", "E"].map((column) => `fire,${type},${column},2,yes`),
  );
  const sheet = ["chart,row,column,value,made-up", ...cells].join("\n");
  await club.api("/systems/fife-and-drum/charts", sheet);
  const game = await club.importGame(FIRE_PHASE);
  const note = { do: "note", text: "The ford is mined", secret: "umpire" };
  await club.api(`/games/${game}/branches/main/actions`, note);

  const journal = (await Scribe.at(club, game)).page.getByRole("region", {
    name: "Journal",
  });
  await journal.getByText("The ford is mined").waitFor();
  await journal.getByText("30 cells from the club’s charts").waitFor();
});
