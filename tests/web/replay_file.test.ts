// The one-file replay. In its battle five hits rout 1st Maryland with 19 figures left, of 24.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { expectAccessible, PHONE, press, screenshot, useClub } from "./harness";
import { maryland } from "./review";
import { addressOf, saved, scratch, written } from "./saved_pages";
import { invite } from "./scribe";

const club = useClub();

const TITLE = "</script><!--<img src=x onerror=alert(1)> $& <!--engine-->";
const BATTLE = `${readFileSync("examples/fife-and-drum-dispute.battle", "utf8").replace(
  /title="[^"]*"/,
  () => `title="${TITLE}"`,
)}
unit id=lurkers side=american name=Quzzaxle type=riflemen figures=6 secret=american
note text=Vexxoqib secret=umpire
`;
const SOURCE = scratch("dispute.battle");
writeFileSync(SOURCE, BATTLE);

async function openReplay(file: string): Promise<Page> {
  const page = await club.openAt(addressOf(file), { screen: PHONE });
  await maryland(page, "19");
  assert.equal(await page.locator(".masthead-title").innerText(), TITLE);
  assert.deepEqual(await page.locator(".tabs a").allInnerTexts(), ["Review", "What-if"]);
  return page;
}

test("the command's replay has the scrubber, battlefield, charts and a live what-if", async () => {
  const page = await openReplay(
    written("cli.html", "report", SOURCE, "--format", "replay", "--output"),
  );
  await page.locator(".piece", { hasText: "Quzzaxle" }).waitFor();
  await page.locator(".review canvas").first().waitFor();
  await screenshot(page, "replay");
  await expectAccessible(page);
  await page.getByLabel("Turn", { exact: true }).selectOption("1");
  await maryland(page, "24");

  await page.goto(page.url().replace(/review.*/, "review?at=volley"));
  await maryland(page, "19");
  assert.deepEqual(await page.locator(".action-tools button").allInnerTexts(), ["What if", "Odds"]);
  await press(page, "What if");
  await press(page, "It had not happened");
  await press(page, "See what happens");
  await page.getByRole("row", { name: /1st Maryland.*24 figures, good/ }).waitFor();
  await screenshot(page, "replay-what-if");

  await page.reload();
  await maryland(page, "19");
});

test("a player's or a spectator's replay holds no secret of another's", async () => {
  const game = await club.importGame(BATTLE);
  const replayFor = async (name: string, place: object): Promise<string> => {
    const token = await invite(club, game, name, place);
    const page = await club.open(`#/games/${game}/main/review`, { token });
    await press(page, "Report");
    return saved(page, "Replay", `${name}.html`);
  };
  const american = readFileSync(
    await replayFor("Blue", { role: "player", side: "american" }),
    "utf8",
  );
  assert.deepEqual(
    american.match(/Quzzaxle|Vexxoqib/g)?.filter((word) => word !== "Quzzaxle"),
    [],
  );

  const spectator = await replayFor("Grey", { role: "spectator" });
  assert.equal(readFileSync(spectator, "utf8").match(/Quzzaxle|Vexxoqib|lurkers/gi), null);
  const page = await openReplay(spectator);
  await page.goto(page.url().replace(/review.*/, "what-if?at=volley"));
  await press(page, "It had not happened");
  await press(page, "See what happens");
  await page.getByRole("region", { name: "Verdict" }).waitFor();
});

test("the app with no server makes a replay too", async () => {
  const page = await club.openAt(addressOf(written("adjutant.html", "app")));
  await page.locator("input[type=file]").setInputFiles(SOURCE);
  await press(page, "Report");
  await page.frameLocator("iframe").getByRole("heading", { name: TITLE }).waitFor();
  assert.equal(await page.getByRole("button", { name: "Archive" }).count(), 0);
  await openReplay(await saved(page, "Replay", "phone.html"));
});
