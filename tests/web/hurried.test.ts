// A scribe in a hurry: double taps, and forms that are left half way.
import assert from "node:assert/strict";
import { test } from "node:test";

import type { Locator, Page } from "playwright-core";

import type { State } from "../../web/src/api/types";
import { doubleTap, PHONE, press, screenshot, useClub } from "./harness";
import { figures, FIRE_PHASE, logged, muster, Scribe, VOLLEY } from "./scribe";

const club = useClub();

function button(within: Locator | Page, name: string): Locator {
  return within.getByRole("button", { name, exact: true });
}

/** The text of every control that a tap reaches from now on. */
async function watchPresses(page: Page): Promise<() => Promise<string[]>> {
  const presses = await page.evaluateHandle(() => {
    const targets: string[] = [];
    const note = ({ target }: Event): void =>
      void targets.push((target as Element).closest("button")?.innerText.trim() ?? "");
    document.addEventListener("click", note, { capture: true });
    return targets;
  });
  return () => presses.jsonValue();
}

async function isInSight(part: Locator): Promise<boolean> {
  return part.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}

test("a double tap acts once on Confirm, Undo and Next turn, and twice on a die", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.sheet.getByText("Roll 7 d10").first().waitFor();
  await doubleTap(button(scribe.sheet, "5"));
  await scribe.keys("Faces", VOLLEY.slice(2));
  await button(scribe.sheet, "Confirm").waitFor();

  const presses = await watchPresses(scribe.page);
  const canUndo = () => scribe.page.waitForFunction(() => document.getAnimations().length === 0);
  await doubleTap(button(scribe.sheet, "Confirm"), () => scribe.saved().then(canUndo));
  await scribe.sees("1st Maryland", 19);
  await doubleTap(button(scribe.dock, "Undo"), () => scribe.sees("1st Maryland", 24));
  await doubleTap(button(scribe.page, "Next turn"));
  await scribe.page.getByRole("heading", { name: "Turn 2" }).waitFor();
  await scribe.saved();

  assert.deepEqual(await presses(), ["Confirm", "Undo", "Next turn"]);
  assert.equal((await logged(club, game, "turn")).length, 2);
});

test("a tap on Next turn just after another phone's does not skip a turn", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const { page } = await Scribe.at(club, game);
  // The page itself taps as soon as it shows turn 2, so that no slow machine makes the tap late.
  const tapped = await page.evaluateHandle(() => {
    const outcome = { refused: undefined as boolean | undefined };
    const observer = new MutationObserver(() => {
      if (document.querySelector(".turn-bar h1")?.textContent !== "Turn 2") return;
      observer.disconnect();
      setTimeout(() => {
        const buttons = [...document.querySelectorAll("button")];
        const next = buttons.find(({ innerText }) => innerText.trim() === "Next turn");
        next?.click();
        outcome.refused = next?.disabled;
      });
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    return outcome;
  });
  await club.api(`/games/${game}/branches/main/actions`, { do: "turn" });
  await page.waitForFunction((outcome) => outcome.refused !== undefined, tapped);
  assert.deepEqual(await tapped.jsonValue(), { refused: true });

  await press(page, "Next turn");
  await page.getByRole("heading", { name: "Turn 3" }).waitFor();
  assert.equal((await logged(club, game, "turn")).length, 3);
});

test("the first volley shows its sum and odds beside its facts", async () => {
  const scribe = await Scribe.at(club, await club.importGame(FIRE_PHASE));
  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.sheet.locator(".odds").waitFor();
  await screenshot(scribe.page, "first-volley");
  for (const part of [".facts[open] > summary", ".sheet-working", ".odds > summary"])
    assert(await isInSight(scribe.sheet.locator(part)), `${part} is out of sight`);
});

test("matching the table opens with no error, and counts from the record", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  await scribe.tap(scribe.card("33rd Foot"));
  await scribe.press("All actions");
  await scribe.press("Match the table", scribe.sheet);
  await button(scribe.sheet, "Confirm").and(scribe.sheet.locator(":disabled")).waitFor();
  assert.deepEqual(await scribe.sheet.getByRole("alert").allTextContents(), []);
  await scribe.press("Less: Figures on the table");
  await scribe.log();
  assert.equal((await figures(club, game))["33rd"], 28);
});

test("after a reload, Undo is for the volley and not the chart cell that it borrowed", async () => {
  const lender = await club.importGame(FIRE_PHASE);
  const cell = { do: "chart", name: "fire", row: "continentals", column: "C", value: 5 };
  await club.api(`/games/${lender}/branches/main/actions`, { ...cell, "made-up": "yes" });
  const game = await club.importGame(FIRE_PHASE);
  const volley = { do: "fire", unit: "1md", target: "23rd", hit: "6,7,8,9,1,2" };
  await club.api(`/games/${game}/branches/main/actions`, volley);
  assert.equal((await logged(club, game, "chart")).length, 1);

  const scribe = await Scribe.at(club, game);
  await scribe.dock.getByText("1st Maryland fire on Royal Welch").waitFor();
});

test("a step opens at its top, and what is typed in it is kept on leaving", async () => {
  const game = await club.importGame(muster("colonial-wars-treeline"));
  const page = await club.open(`#/games/${game}/main/setup`, { screen: PHONE });
  await page.getByRole("link", { name: "Next: house rules" }).click();
  const field = page.locator(".house-rules .stepper input").first();
  await field.waitFor();
  await page.waitForFunction(() => scrollY === 0);
  const value = String(Number(await field.inputValue()) + 1);
  await field.fill(value);

  await press(page, "Begin turn 1");
  await new Scribe(page).saved();
  const option = (await logged(club, game, "option")).at(-1);
  assert.deepEqual([option?.turn, String(option?.fields?.value)], [0, value]);
  assert.equal((await club.api<State>(`/games/${game}/branches/main/state`)).turn, 1);
});
