// The club's members and deputies, guests with several games, and looking after games and forces.
import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { doubleTap, expectAccessible, PHONE, press, screenshot, useClub } from "./harness";

const club = useClub();

const field = (title: string): string => `game system=fife-and-drum title="${title}"
side id=british name=British
side id=american name=Americans
unit id=33rd name="33rd Foot" side=british type=regulars figures=16
unit id=1md name="1st Maryland" side=american type=continentals figures=24
turn
`;

async function shownLink(page: Page): Promise<string> {
  const link = await page.getByLabel("Or pass on this link").inputValue();
  await press(page, "Close");
  return link.slice(club.address.length + 1);
}

async function linkTo(game: string, side: string): Promise<string> {
  const terms = { role: "player", side };
  return (await club.api<{ link: string }>(`/games/${game}/invitations`, terms)).link.slice(1);
}

async function joinAs(page: Page, name: string, button: string): Promise<void> {
  await page.getByLabel("Your name").fill(name);
  await press(page, button);
}

test("members join once, a deputy picks them, and the result is on their pages", async () => {
  const game = await club.importGame(field("Camden"));
  const owner = await club.open("#/people");
  await press(owner, "Invite members");
  const link = await shownLink(owner);
  const dee = await club.open(link, { screen: PHONE, token: "" });
  await joinAs(dee, "Dee", "Join the club");
  const ann = await club.open(link, { screen: PHONE, token: "" });
  await joinAs(ann, "Ann", "Join the club");
  await ann.getByRole("link", { name: /^Camden/ }).click();

  await owner.getByRole("link", { name: "Dee" }).click();
  await press(owner, "Make a deputy");
  await dee.getByRole("link", { name: "New game" }).waitFor();
  await dee.goto(`${club.address}/#/games/${game}/main/setup?step=people`);
  const pick = async (side: string, name: string): Promise<void> => {
    const group = dee.getByRole("group", { name: side });
    await group.getByRole("button", { name }).click();
    await group.getByRole("button", { name, pressed: true }).waitFor();
  };
  await pick("British", "Ann");
  await pick("Americans", "Dee");
  await dee.getByText("Umpire, playing Americans").waitFor();
  await screenshot(dee, "picking");
  await expectAccessible(dee);

  const volley = "fire unit=33rd target=1md class=C rule.need=4 hit=1,1,2,3\nend winner=british";
  await club.api(`/games/${game}/branches/main/batch`, volley);
  await ann.goto(`${club.address}/#/people`);
  await ann.getByRole("link", { name: "Ann" }).click();
  await ann.getByRole("heading", { name: "Won 1, drew 0, lost 0" }).waitFor();
  await ann.getByText("British (Ann) against Americans (Dee)").waitFor();
  await ann.getByRole("heading", { name: "Ann, d10" }).waitFor();
  await screenshot(ann, "member");
  await expectAccessible(ann);

  await press(ann, "Sign out");
  await screenshot(ann, "sign-out");
  await press(ann, "Yes, sign out");
  await ann.getByLabel("Owner’s token").waitFor();
});

test("a guest joins despite a lost reply, keeps two games, and is told of a removal", async () => {
  const first = await club.importGame(field("Cowpens"));
  const second = await club.importGame(field("Guilford"));
  const wanted = `#/games/${first}/main/review?at=a3`;
  const guest = await club.open(wanted, { screen: PHONE, token: "" });
  await guest.getByLabel("Owner’s token").waitFor();
  await guest.goto(`${club.address}/${await linkTo(first, "british")}`);
  const loseReply = { times: 1 };
  await guest.route(
    "**/api/v1/join",
    (route) => route.fetch().then(() => route.abort()),
    loseReply,
  );
  await joinAs(guest, "Gil", "Join the game");
  await guest.getByText("cannot be reached").waitFor();
  await guest.reload();
  await press(guest, "Join the game");
  await guest.waitForURL(`${club.address}/${wanted}`);

  await guest.goto(`${club.address}/${await linkTo(second, "american")}`);
  await joinAs(guest, "Gil", "Join the game");
  await guest.getByRole("link", { name: "Adjutant: all games" }).waitFor();
  await guest.waitForURL(new RegExp(second));
  await guest.getByRole("link", { name: "Adjutant: all games" }).click();
  await guest.getByRole("link", { name: "Cowpens" }).click();
  await guest.getByText("Live").waitFor();

  const umpire = await club.open(`#/games/${first}/main/setup?step=people`, { screen: PHONE });
  const atTable = umpire.getByRole("list", { name: "At this table" });
  await atTable.getByText("Gil").waitFor();
  const invite = (await linkTo(first, "british")).split("=")[1];
  await club.api("/join", { invite, name: "Hal" });
  await atTable.getByText("Hal").waitFor();
  await doubleTap(umpire.getByRole("button", { name: "Remove" }).first());
  await press(umpire, "Yes, remove Gil");
  await umpire.getByRole("button", { name: "Invite back" }).waitFor();
  assert.equal(await umpire.getByRole("button", { name: "Remove", exact: true }).count(), 1);
  assert.equal(await umpire.getByText("Codes that still work").count(), 0);
  await guest.getByText("This device has been signed out").waitFor();
});

test("a game is renamed, found, binned, restored and purged, on the record", async () => {
  await club.importGame(field("Tset"));
  const page = await club.open("#/", { screen: PHONE });
  await press(page, "Edit Tset");
  await page.getByLabel("Title", { exact: true }).fill("Trial");
  await page.getByRole("checkbox", { name: /^It is a test/ }).check();
  await press(page, "Save");
  await page.getByRole("link", { name: /^Trial/ }).waitFor();
  await screenshot(page, "games");
  await page.getByRole("searchbox").fill("Fife & Drum");
  await page.getByLabel("Show").selectOption("Tests");
  await page.waitForFunction(() => document.querySelectorAll(".game-row").length === 1);
  await expectAccessible(page);

  const bin = async (): Promise<void> => {
    await press(page, "Edit Trial");
    await press(page, "Put in the bin");
    await press(page, "Yes, bin it");
    await page.getByRole("link", { name: /^Trial/ }).waitFor({ state: "detached" });
    await page.goto(`${club.address}/#/club/bin`);
  };
  await bin();
  await press(page, "Restore");
  await page.getByText("The bin is empty").waitFor();
  await page.getByRole("link", { name: "Games", exact: true }).click();
  await bin();
  await press(page, "Purge");
  await press(page, "Yes, erase it for good");
  await page.getByText("The bin is empty").waitFor();
  await page.getByRole("link", { name: "Trail" }).click();
  await page.getByText('owner purged "Trial"').waitFor();
  await screenshot(page, "club-trail");
});

test("saved forces are read, edited and deleted", async () => {
  const route = "/systems/fife-and-drum/forces";
  const game = await club.importGame(field("Muster"));
  await fetch(`${club.address}/api/v1${route}/Both`, {
    method: "PUT",
    headers: { Authorization: `Bearer ${club.ownerToken}` },
    body: JSON.stringify({ game }),
  });
  const page = await club.open("#/club/forces", { screen: PHONE });
  await page.getByText("2 units, 40 figures").waitFor();
  await press(page, "Open");
  const edit = (unit: string): Promise<void> =>
    page
      .getByRole("listitem")
      .filter({ hasText: unit })
      .getByRole("button", { name: "Edit" })
      .click();
  await edit("1st Maryland");
  await press(page, "Take it out");
  await page.getByLabel("Saved as").fill("Picket");
  await edit("33rd Foot");
  await page.getByLabel("Figures", { exact: true }).fill("12");
  await screenshot(page, "saved-forces");
  await press(page, "Save");
  await page.getByText("1 unit, 12 figures").waitFor();
  const saved = await club.api<{ items: { name: string }[] }>(route);
  assert.deepEqual(
    saved.items.map(({ name }) => name),
    ["Picket"],
  );

  await press(page, "Delete");
  await press(page, "Yes, delete them");
  await page.getByText("No forces have been saved").waitFor();
});

test("the chart editor keeps typing, and reads a sheet whose title names another chart", async () => {
  const page = await club.open("#/club/charts?system=fife-and-drum&chart=morale");
  const cell = (name: string) => page.getByRole("textbox", { name });
  await cell("Cavalry, A").fill("8");
  await page.getByRole("link", { name: "Dice fairness" }).click();
  await page.goBack();
  await page.reload();
  assert.equal(await cell("Cavalry, A").inputValue(), "8");

  await page.locator("input[type=file]").setInputFiles("examples/sheets/fire-grid.csv");
  assert.equal(await cell("Grenadiers, B, made up").inputValue(), "7");
  assert.match(page.url(), /chart=fire/);
});
