// What phones do to a page: turn it on its side, cut a notch in it, zoom it and ration its address.
import assert from "node:assert/strict";
import { test } from "node:test";

import type { Locator, Page } from "playwright-core";

import { PHONE, press, screenshot, useClub } from "./harness";
import { FIRE_PHASE, figures, Scribe, VOLLEY } from "./scribe";

const club = useClub();

/** An iPhone 13 mini on its side, less Safari's bar. */
const SIDEWAYS = { width: 812, height: 325 };
const NOTCH = { left: 50, right: 50, bottom: 21 };

/** The controls that lie in the notch, or that would need scrolling to if `whole` is set. */
function outOfReach(controls: Locator, whole: boolean): Promise<string[]> {
  return controls.evaluateAll(
    (all, [notch, upright]) =>
      all
        .filter((control) => {
          const { left, right, top, bottom, width } = control.getBoundingClientRect();
          const beside = left < notch.left || right > innerWidth - notch.right;
          const clipped = upright && (top < 0 || bottom > innerHeight - notch.bottom);
          return width > 0 && (beside || clipped);
        })
        .map((control) => control.getAttribute("aria-label") ?? control.textContent ?? ""),
    [NOTCH, whole] as const,
  );
}

async function smallFields(page: Page): Promise<string[]> {
  const fields = page.locator("input, select, textarea");
  await fields.first().waitFor({ state: "attached" });
  return fields.evaluateAll((all) =>
    all
      .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
      .map((field) => field.getAttribute("aria-label") ?? field.tagName),
  );
}

test("on a phone on its side, every key is in sight and nothing is under the notch", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game, { screen: SIDEWAYS });
  const { page } = scribe;
  const device = await page.context().newCDPSession(page);
  await device.send("Emulation.setSafeAreaInsetsOverride", { insets: NOTCH });
  await screenshot(page, "sideways-table");
  assert.deepEqual(await outOfReach(page.locator(".masthead a, .button, .unit"), false), []);

  await scribe.aim("33rd Foot", "1st Maryland");
  await scribe.roll("Roll 7", VOLLEY.slice(0, -1));
  await screenshot(page, "sideways-keypad");
  assert.equal(await page.locator(".key").count(), 10);
  assert.deepEqual(
    await outOfReach(page.locator(".sheet-foot button, .dialog-head button"), true),
    [],
  );
  await scribe.keys("Faces", VOLLEY.slice(-1));
  await scribe.log();
  assert.equal((await figures(club, game))["1md"], 19);
});

test("no field is small enough to make iOS zoom", async () => {
  const game = await club.importExample("fife-and-drum-dispute");
  const page = await club.open(`#/games/${game}/main/review`, { screen: PHONE });
  assert.deepEqual(await smallFields(page), []);
  for (const screen of ["audit", "setup"]) {
    await page.goto(`${club.address}/#/games/${game}/main/${screen}`);
    await page.reload();
    assert.deepEqual(await smallFields(page), []);
  }
});

test("autoplay rewrites the address too seldom for Safari to refuse", async () => {
  const notes = Array.from({ length: 12 }, (_, count) => `note text="Lull ${count}"\n`).join("");
  const game = await club.importGame(FIRE_PHASE + notes);
  const page = await club.open(`#/games/${game}/main/review?at=a10`);
  await page.locator(".review").waitFor();
  const rewritten = await page.evaluateHandle(() => {
    const times: number[] = [];
    const rewrite = history.replaceState.bind(history);
    history.replaceState = (...given) => {
      times.push(performance.now());
      rewrite(...given);
    };
    return times;
  });
  await page.getByLabel("Speed of autoplay").selectOption("2");
  await press(page, "Play");
  await page.waitForURL(/review$/);

  // A slow machine only widens the gaps. Safari allows one call in 300 ms.
  const times = await rewritten.jsonValue();
  const hasty = times.filter((time, index) => time - (times[index - 1] ?? -Infinity) < 300);
  assert.deepEqual(hasty, []);
});

test("on a phone on its side, the review's controls are in sight beside the battlefield", async () => {
  const game = await club.importExample("fife-and-drum-club-night");
  const page = await club.open(`#/games/${game}/main/review`);
  await page.locator(".piece").first().waitFor();
  for (const screen of [{ width: 640, height: 360 }, SIDEWAYS, { width: 915, height: 412 }]) {
    await page.setViewportSize(screen);
    await screenshot(page, `sideways-review-${screen.width}`);
    const hidden = await page.locator(".playback :is(input, button)").evaluateAll((all) =>
      all
        .filter((control) => {
          const { right, bottom } = control.getBoundingClientRect();
          return right > innerWidth || bottom > innerHeight;
        })
        .map((control) => control.getAttribute("aria-label") ?? control.textContent),
    );
    assert.deepEqual(hidden, []);
  }
});

test("the labels of 42 units on a phone cover no other label or block", async () => {
  const units = Array.from({ length: 42 }, (_, count) => {
    const side = count < 21 ? "british" : "american";
    return `unit id=foot-guards-${count} name="Foot Guards ${count}" side=${side} type=regulars figures=24
adjust unit=foot-guards-${count} status=shaken`;
  });
  const sides = "game system=fife-and-drum\nside id=british\nside id=american\n";
  const game = await club.importGame(sides + units.join("\n"));
  const page = await club.open(`#/games/${game}/main/review`, { screen: PHONE });
  await page.locator(".piece").nth(41).waitFor();
  await screenshot(page, "crowded-field");
  const covering = await page.locator(".piece-label, .piece-block").evaluateAll((all) => {
    const covers = (a: DOMRect, b: DOMRect): boolean =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const boxes = all.map((part) => part.getBoundingClientRect());
    return boxes.filter((box) => boxes.some((other) => other !== box && covers(box, other))).length;
  });
  assert.equal(covering, 0);
});
