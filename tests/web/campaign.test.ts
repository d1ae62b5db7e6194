// A deputy runs a campaign of three games on a phone, with the same members throughout.
import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import type { Game } from "../../web/src/api/types";
import { doubleTap, expectAccessible, PHONE, press, screenshot, useClub } from "./harness";
import { figures, logged, Scribe, VOLLEY } from "./scribe";

const club = useClub();

const ORDER_OF_BATTLE = `side,id,name,type,figures,leader
British,33rd,33rd Foot,regulars,29,
Americans,1md,1st Maryland,continentals,24,De Kalb
`;

async function join(name: string): Promise<{ id: string; token: string }> {
  const { invite } = await club.api<{ invite: string }>("/people/invitations", {});
  return club.api("/people/join", { invite, name });
}

function gameShown(page: Page): string {
  return /#\/games\/([^/]+)/.exec(page.url())?.[1] ?? "";
}

async function finish(game: string, notation: string): Promise<void> {
  await club.api(`/games/${game}/branches/main/batch`, notation);
}

async function openCampaign(page: Page): Promise<void> {
  await page.goto(`${club.address}/#/season`);
  await page.getByRole("link", { name: "Carolinas" }).click();
}

async function startNext(page: Page): Promise<string> {
  await press(page, "Start the next game");
  await doubleTap(page.getByRole("button", { name: "Start it" }));
  await page.getByRole("heading", { name: "Set up" }).waitFor();
  return gameShown(page);
}

test("losses, a fallen leader, an honour and the members carry through three games", async () => {
  const [deputy, member] = [await join("Dee"), await join("Ann")];
  const owner = await club.open(`#/people/${deputy.id}`);
  await press(owner, "Make a deputy");
  await owner.getByRole("button", { name: "Make a deputy" }).waitFor({ state: "detached" });
  await owner.close();

  const dee = await club.open("#/new", { screen: PHONE, token: deputy.token });
  await dee.getByRole("radio", { name: /^Fife & Drum/ }).check();
  await dee.getByRole("textbox", { name: /^Title/ }).fill("Camden");
  await dee.locator("form button[type=submit]").click();
  const sheet = { name: "forces.csv", mimeType: "text/csv", buffer: Buffer.from(ORDER_OF_BATTLE) };
  await dee.getByLabel("Import an order of battle").setInputFiles(sheet);
  await dee.getByRole("region", { name: "Americans" }).waitFor();
  await dee.waitForFunction(() => document.querySelectorAll(".army").length === 2);
  const first = gameShown(dee);
  await dee.getByRole("link", { name: "People" }).click();
  for (const [side, name] of [
    ["British", "Ann"],
    ["Americans", "Dee"],
  ]) {
    const group = dee.getByRole("group", { name: side });
    await group.getByRole("button", { name }).click();
    await group.getByRole("button", { name, pressed: true }).waitFor();
  }
  await finish(first, "turn\nphase name=fire");

  const ann = await Scribe.at(club, first, { token: member.token });
  await ann.aim("33rd Foot", "1st Maryland");
  await ann.roll("Roll 7 d10", VOLLEY);
  await ann.log();
  await finish(first, "leader id=de-kalb killed=yes\nend winner=british");

  await dee.goto(`${club.address}/#/season`);
  await press(dee, "New campaign");
  await dee.getByRole("textbox", { name: "Name" }).fill("Carolinas");
  await dee.getByRole("textbox", { name: /^A casualty returns/ }).fill("4");
  await press(dee, "Start the campaign");
  await press(dee, "Link a game");
  await dee.getByRole("combobox", { name: "Game" }).selectOption("Camden");
  await press(dee, "Link it");
  await press(dee, "Roll for casualties");
  await dee.getByLabel("1st Maryland: 5 dice").fill("12463");
  await screenshot(dee, "recovery");
  await press(dee, "Record these dice");
  await press(dee, "Give an honour");
  await dee.getByRole("combobox", { name: "Unit" }).selectOption("33rd Foot");
  await dee.getByRole("textbox", { name: "Honour" }).fill("Stood <firm>");
  await press(dee, "Give it");

  // 24, less 5, and two back on the 4 and the 6.
  const second = await startNext(dee);
  assert.deepEqual(await figures(club, second), { "33rd": 29, "1md": 21 });
  await finish(second, "turn");
  await ann.page.goto(`${club.address}/#/games/${second}/main/table`);
  await ann.page.getByText("Game 2 of Carolinas").waitFor();
  const [chooser] = await Promise.all([
    ann.page.waitForEvent("filechooser"),
    ann.press("Take a photo"),
  ]);
  await chooser.setFiles({
    name: "table.png",
    mimeType: "image/png",
    buffer: await ann.page.screenshot(),
  });
  await ann.page.getByLabel("Caption").fill("The second day");
  await ann.page.getByAltText("The photo to add").waitFor();
  await ann.press("Add the photo");
  await ann.page.getByAltText("The second day").waitFor();
  await ann.saved();
  await finish(second, "adjust unit=33rd losses=1\nend");
  assert.match(
    await club.api<string>(`/games/${second}/branches/main/report`),
    /<img[^>]+src="data:image\/jpeg[^]*The second day/,
  );

  await openCampaign(dee);
  await press(dee, "Roll for casualties");
  await dee.getByLabel("33rd Foot: 1 die").fill("3");
  await press(dee, "Record these dice");
  const third = await startNext(dee);
  assert.deepEqual(await figures(club, third), { "33rd": 28, "1md": 21 });
  assert.deepEqual(await logged(club, third, "leader"), []);
  const { players } = await club.api<Game>(`/games/${third}`);
  assert.deepEqual(players.map(({ name }) => name).sort(), ["Ann", "Dee"]);
  await finish(third, "turn\nend winner=british");

  // With four hits, the dice that count are 1, 2, 4 and 6.
  const [volley] = await logged(club, first, "fire");
  await club.api(`/games/${first}/branches/main/actions/${volley?.id}/amend`, {
    set: { hit: "5,5,5,4,9,8,9" },
  });
  await openCampaign(dee);
  await dee
    .getByText("came to this game with 21 figures, but the earlier games now leave them 22")
    .waitFor();
  await dee.getByText("De Kalb fell in Camden").waitFor();
  await dee.getByText("1st Maryland: 21 figures").click();
  await dee.getByText("24 fought and 4 fell; 2 recovered (rolled 1, 2, 4, 6); 22 left").waitFor();
  await screenshot(dee, "campaign");
  await expectAccessible(dee);
  await press(dee, "Let it stand");
  await dee.getByText("An earlier game has changed").first().waitFor({ state: "detached" });

  await ann.page.goto(`${club.address}/#/season`);
  await ann.page.getByRole("row", { name: "1. Ann 2 1 0 7" }).waitFor();
  await ann.page.getByRole("row", { name: "2. Dee 0 1 2 1" }).waitFor();
  await screenshot(ann.page, "league");
  await expectAccessible(ann.page);
});

test("units of one name are told apart by their sides", async () => {
  const game = await club.importGame(`game system=free-play
side id=red name=Red
side id=blue name=Blue
unit id=ours side=red name=Marines figures=5
unit id=theirs side=blue name=Marines figures=5
turn
adjust unit=ours losses=2
adjust unit=theirs losses=1
end`);
  const recovery = { die: 6, need: 4 };
  const { id } = await club.api<{ id: string }>("/campaigns", { name: "Mirror", recovery });
  await fetch(`${club.address}/api/v1/campaigns/${id}/games/${game}`, {
    method: "PUT",
    headers: { Authorization: `Bearer ${club.ownerToken}` },
  });
  const page = await club.open(`#/season/${id}`, { screen: PHONE });
  await press(page, "Roll for casualties");
  await page.getByLabel("Marines (Red): 2 dice").waitFor();
  await page.getByLabel("Marines (Blue): 1 die").waitFor();
});
