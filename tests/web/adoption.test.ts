// Adopting a what-if while others are looking at the game. In the dispute example 1st Maryland rout
// with 19 figures; with seven dice they hold with 20.
import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import type { ActionRecord, Game, State } from "../../web/src/api/types";
import { expectAccessible, PHONE, press, screenshot, useClub } from "./harness";
import { invite, Scribe } from "./scribe";

const club = useClub();

function tab(page: Page, name: string): Promise<void> {
  return page.getByRole("navigation", { name: "Screens" }).getByText(name).click();
}

/** The dispute, decided for a what-if named "seven". */
async function decided(): Promise<string> {
  const game = await club.importExample("fife-and-drum-dispute");
  const fork = { name: "seven", title: "Seven dice", at: "volley", set: { "rule.dice": 7 } };
  await club.api(`/games/${game}/branches`, fork);
  const dispute = { claim: "29 figures make 7 dice", what_if: "seven", decision: "Upheld" };
  await club.api(`/games/${game}/branches/main/actions/volley/dispute`, dispute);
  return game;
}

async function adopt(game: string): Promise<Page> {
  const page = await club.open(`#/games/${game}/seven/what-if`);
  await press(page, "Adopt");
  await press(page, "Play on from here");
  await page.waitForURL(/seven\/table$/);
  return page;
}

async function turnOf(game: string, branch: string): Promise<number> {
  return (await club.api<State>(`/games/${game}/branches/${branch}/state`)).turn;
}

test("three viewers follow an adoption, unless they choose another line", async () => {
  const game = await decided();
  const join = async (name: string, role: object): Promise<Page> =>
    club.open(`#/games/${game}`, { screen: PHONE, token: await invite(club, game, name, role) });
  const umpire = await join("Una", { role: "umpire" });
  const player = await join("Bea", { role: "player", side: "american" });
  const spectator = await join("Sam", { role: "spectator" });
  await tab(umpire, "Review");
  await tab(umpire, "Table");
  await tab(player, "What-if");
  await player.getByText("Decision: Upheld").waitFor();
  await tab(spectator, "Review");
  await spectator.locator(".piece", { hasText: "19 figures, routed" }).waitFor();

  await adopt(game);
  await umpire.getByText("Play has moved to “Seven dice”").waitFor();
  await new Scribe(umpire).sees("1st Maryland", 20);
  await screenshot(umpire, "adopted-phone");
  await spectator.locator(".piece", { hasText: "20 figures, good" }).waitFor();
  await player.getByRole("heading", { name: "Seven dice" }).waitFor();
  await player.getByText("Decision: Upheld").first().waitFor();
  await expectAccessible(player);
  await screenshot(player, "adopted-what-if-phone");

  await umpire.reload();
  await press(umpire, "Next turn");
  await new Scribe(umpire).saved();
  assert.deepEqual([await turnOf(game, "main"), await turnOf(game, "seven")], [1, 2]);

  await player.getByRole("link", { name: /As first played/ }).click();
  await tab(player, "Table");
  await player.reload();
  await player.getByText("Not the line in play").waitFor();
  await new Scribe(player).sees("1st Maryland", 19);
});

test("an entry queued before an adoption reaches the line in play, and so does a bookmark", async () => {
  const game = await decided();
  const scribe = await Scribe.at(club, game);
  await scribe.page.context().setOffline(true);
  await scribe.press("Next turn");
  await scribe.page.getByText("1 to send").waitFor();
  await adopt(game);
  await scribe.page.context().setOffline(false);

  await scribe.sees("1st Maryland", 20);
  await scribe.page.getByRole("region", { name: "Journal" }).getByText("Turn 2").waitFor();
  assert.deepEqual([await turnOf(game, "main"), await turnOf(game, "seven")], [1, 2]);
  await (await Scribe.at(club, game)).sees("1st Maryland", 20);
});

test("an adoption does not close a half-entered action, which then goes to the new line", async () => {
  const game = await decided();
  const scribe = await Scribe.at(club, game);
  await scribe.press("Other actions");
  await scribe.press("Note", scribe.sheet);
  await scribe.sheet.getByRole("textbox").first().fill("Tea is served");
  await adopt(game);
  await scribe.page.getByText("Not the line in play").waitFor();
  await scribe.confirm();

  await scribe.page
    .getByRole("region", { name: "Journal" })
    .getByText("Tea is served")
    .first()
    .waitFor();
  const notes = async (branch: string): Promise<number> => {
    const route = `/games/${game}/branches/${branch}/timeline`;
    const { items } = await club.api<{ items: ActionRecord[] }>(route);
    return items.filter(({ fields }) => fields?.do === "note").length;
  };
  assert.deepEqual([await notes("main"), await notes("seven")], [0, 1]);
});

test("Adopt warns of the turns it leaves behind, and stops if play moves on meanwhile", async () => {
  const game = await decided();
  const line = async (): Promise<string> => (await club.api<Game>(`/games/${game}`)).line;
  await club.api(`/games/${game}/branches/main/actions`, { do: "turn" });
  const page = await club.open(`#/games/${game}/seven/what-if`, { screen: PHONE });
  await press(page, "Adopt");
  await page
    .getByRole("dialog")
    .getByText(/behind.*turn 2|turn 2.*behind/i)
    .waitFor();
  await expectAccessible(page);
  await screenshot(page, "adopt-phone");

  await club.api(`/games/${game}/branches/main/actions`, { do: "turn" });
  await press(page, "Play on from here");
  await page.getByRole("alert").getByText("Play has moved on").waitFor();
  assert.equal(await line(), "main");
  await press(page, "Play on from here");
  await page.waitForURL(/\/table$/);
  assert.equal(await line(), "seven");
});
