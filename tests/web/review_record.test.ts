// The Review of a record that has been put right, or needs to be. In the dispute example the volley
// is action a7 and the morale test a8.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import type { Locator, Page } from "playwright-core";

import { DESKTOP, expectAccessible, PHONE, press, screenshot, useClub } from "./harness";
import { maryland, shows } from "./review";
import { FIRE_PHASE, invite, Scribe } from "./scribe";

const club = useClub();

async function dispute(address: string, screen = DESKTOP): Promise<[Page, string]> {
  const game = await club.importExample("fife-and-drum-dispute");
  const page = await club.open(`#/games/${game}/main/${address}`, { screen });
  await page.locator(".review").waitFor();
  return [page, `/games/${game}/branches/main`];
}

async function expectInside(inner: Locator, outer: Locator): Promise<void> {
  const [a, b] = [await inner.boundingBox(), await outer.boundingBox()];
  assert(a && b);
  const margins = [
    a.x - b.x,
    a.y - b.y,
    b.x + b.width - a.x - a.width,
    b.y + b.height - a.y - a.height,
  ];
  assert(Math.min(...margins) >= 0, `${await inner.innerText()} sticks out: ${margins.join(", ")}`);
}

test("the list scrolls to the current action, and a button goes to each turn's end", async () => {
  const game = await club.importExample("fife-and-drum-club-night");
  const page = await club.open(`#/games/${game}/main/review?at=a150`);
  await shows(page, 150);
  await expectInside(page.locator(".move [aria-current=true]"), page.locator(".move-list"));

  // Counted in the file: a turn ends on the action before the next `turn`.
  const lines = readFileSync("examples/fife-and-drum-club-night.battle", "utf8").split("\n");
  const actions = lines.filter((line) => /^(?!game )[a-z]/.test(line));
  const ends = actions.flatMap((line, before) =>
    /^turn\b/.test(line) && before > 150 ? [before] : [],
  );
  assert(ends.length >= 2);
  for (const end of ends.slice(0, 2)) {
    await press(page, "End of turn");
    await shows(page, end);
  }
  await expectInside(page.locator(".move [aria-current=true]"), page.locator(".move-list"));
  await page.locator(".u-over").first().waitFor();
  await screenshot(page, "review");
});

test("a link to the last turn stays there as play goes on", async () => {
  const [page, base] = await dispute("review?turn=1");
  await page.waitForURL(/\?at=a8$/);
  await club.api(`${base}/actions`, { do: "turn" });
  await page.locator(".move", { hasText: "Turn 2" }).waitFor();
  await shows(page, 8);
  assert.match(page.url(), /\?at=a8$/);
});

test("steps follow play order, and an insertion leaves the reader on the same action", async () => {
  const [page, base] = await dispute("review?at=volley");
  await club.api(`${base}/actions?before=volley`, { do: "note", text: "Smoke drifts" });
  await shows(page, 8);
  await page.locator(".action-pane").getByText("33rd Foot fire").waitFor();
  await page.keyboard.press("ArrowLeft");
  await page.locator(".action-pane").getByText("Smoke drifts").first().waitFor();
  await maryland(page, "24 figures, good");
  await page.waitForURL(/\?at=a9$/);
  await page.reload();
  await shows(page, 7);
});

test("an action is inserted, moved and restored from the Review, each after a preview", async () => {
  const [page, base] = await dispute("review?at=test", PHONE);
  await club.api(`${base}/actions/test/retract`, {});
  await maryland(page, "19 figures, good");
  await press(page, "Restore");
  await page
    .getByRole("row", { name: "1st Maryland 19 figures, good 19 figures, routed" })
    .waitFor();
  await page.getByRole("dialog").locator(".dialog-foot .primary").click();
  await maryland(page, "19 figures, routed");

  await press(page, "Insert");
  await press(page, "Other actions");
  await press(page, "Note");
  await page.getByRole("dialog").last().getByRole("textbox").first().fill("Smoke drifts");
  await press(page, "Insert it");
  await page.locator(".move", { hasText: "Smoke drifts" }).click();

  await page.locator(".action-pane").getByText("Smoke drifts").first().waitFor();
  await press(page, "Move");
  await page.getByLabel("When").selectOption({ label: "Before: 33rd Foot fire on 1st Maryland" });
  await page.getByText("This is a preview").waitFor();
  await press(page, "Move it there");
  await shows(page, 7);
  await maryland(page, "24 figures, good");
});

test("a flagged action that lacks a die is finished there, with its buttons in view", async () => {
  const volley = "fire unit=33rd target=1md class=C hit=9,9,9,9,9,9";
  const game = await club.importGame(
    `${FIRE_PHASE}adjust unit=33rd figures=24 as=slip\n${volley}\n`,
  );
  await club.api(`/games/${game}/branches/main/actions/slip/retract`, {});
  const page = await club.open(`#/games/${game}/main/review`);
  await page.getByText(/As played/).waitFor();
  for (const name of ["Keep as played", "Finish"]) {
    await expectInside(page.getByRole("button", { name }), page.locator(".action-pane"));
  }
  await screenshot(page, "flagged");

  // 29 figures roll seven dice, where 24 rolled six.
  await press(page, "Finish");
  const scribe = new Scribe(page);
  await scribe.roll("Roll 1 d10", [1]);
  await scribe.confirm();
  await maryland(page, "23 figures");
});

test("a volley that was entered twice is dropped with one tap", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const volley = { do: "fire", unit: "33rd", target: "1md", class: "C", hit: "1,9,9,9,9,9,9" };
  const token = await invite(club, game, "Una", { role: "umpire" });
  await club.api(`/games/${game}/branches/main/actions`, volley);
  await club.api(`/games/${game}/branches/main/actions`, volley, token);
  const page = await club.open(`#/games/${game}/main/review?turn=0`, { screen: PHONE });
  await press(page, "1 duplicate");
  await maryland(page, "22 figures");
  await page.getByText("had already entered").waitFor();
  await expectAccessible(page);
  await screenshot(page, "duplicate-phone");
  await press(page, "Drop the second");
  await maryland(page, "23 figures");
});

test("labels at the battlefield's edges are whole", async () => {
  const corners = {
    "33rd": "x=0 y=0 facing=180",
    guns: "x=72 y=0",
    "1md": "x=0 y=48",
    rifles: "x=72 y=48",
  };
  const places = Object.entries(corners).map(([unit, at]) => `place unit=${unit} ${at}\n`);
  const game = await club.importGame(
    `${FIRE_PHASE}${places.join("")}adjust unit=rifles status=shaken\n`,
  );
  for (const screen of [PHONE, DESKTOP]) {
    const page = await club.open(`#/games/${game}/main/review`, { screen });
    await page.locator(".piece").first().waitFor();
    for (const label of await page.locator(".piece-label").all()) {
      await expectInside(label, page.locator(".battlefield"));
    }
    await screenshot(page, `edges-${screen.width}`);
  }
});
