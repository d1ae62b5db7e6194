// Writing a rule pack on the Club screen, and starting games under it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import type { Page } from "playwright-core";

import type { Pack } from "../../web/src/api/types";
import { expectAccessible, PHONE, press, screenshot, useClub } from "./harness";

const club = useClub();

const DUEL = `format = 1
name = "duel"
label = "Duel"

[actions.shoot]
target = "enemy"

[[actions.shoot.steps]]
roll = "hit"
dice = "unit.figures"
need = 5

[[actions.shoot.steps]]
lose = "hit"
who = "target"

[[examples]]
name = "A 5 hits"
battle = """
side id=red
side id=blue
unit id=archer side=red figures=1
unit id=mob side=blue figures=9
shoot unit=archer target=mob hit=5
"""
expect = "mob.figures = 8"
`;

function chooseFile(page: Page, text: string): Promise<void> {
  const file = {
    name: "duel.toml",
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  };
  return page.locator("input[type=file]").setInputFiles(file);
}

test("a pack is imported, mended by line, tried, saved, exported and offered for a game", async () => {
  const page = await club.open("#/club/packs", { screen: PHONE });
  const text = page.getByRole("textbox", { name: "The pack’s text" });
  const faulty = DUEL.replace("unit.figures", "unit.figurs");
  await chooseFile(page, faulty);
  await press(page, "Line 10");
  assert.match(
    await text.evaluate((box: HTMLTextAreaElement) =>
      box.value.slice(box.selectionStart, box.selectionEnd),
    ),
    /figurs/,
  );
  await screenshot(page, "pack-mistake");

  await text.fill(DUEL.replace("need = 5", "need = 6"));
  await page.getByText("The example “A 5 hits” fails").waitFor();
  await text.fill(DUEL);
  await page.getByText("Examples passed: 1 of 1").waitFor();
  const scratch = page.getByRole("region", { name: "Scratch battle" });
  await scratch.getByText("33%").first().waitFor();
  await press(page, "Roll it");
  await scratch.locator(".entry").waitFor();
  await screenshot(page, "pack-scratch");
  await expectAccessible(page);

  await press(page, "Save");
  await page.getByText("Saved", { exact: true }).waitFor();
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "Export")]);
  assert.equal(readFileSync(await saved.path(), "utf8"), DUEL);

  await page.goto(`${club.address}/#/new`);
  await page.getByRole("radio", { name: /^Duel/ }).check();
  await press(page, "Start the game");
  await page.waitForURL(/setup/);
  const { items } = await club.api<{ items: { system: string }[] }>("/games");
  assert.equal(items[0]?.system, "duel");
});

test("typing outlasts a reload and another person's save, which it does not overwrite unasked", async () => {
  const page = await club.open("#/club/packs");
  const text = page.getByRole("textbox", { name: "The pack’s text" });
  const shipped = page.getByRole("listitem").filter({ hasText: "Hit, wound and save" });
  await shipped.getByRole("button", { name: "Copy" }).click();
  await press(page, "Save");
  await page.waitForURL(/pack=our-hit-wound-save/);
  const route = "/packs/our-hit-wound-save";
  const copied = (await club.api<Pack>(route)).text;
  await text.fill(`${copied}# Mine\n`);
  await page.getByRole("link", { name: "All packs" }).click();
  await page.reload();
  await page.getByText("Changes not saved").waitFor();
  await screenshot(page, "packs");

  const headers = { Authorization: `Bearer ${club.ownerToken}` };
  await fetch(`${club.address}/api/v1${route}`, {
    method: "PUT",
    headers,
    body: `${copied}# Theirs\n`,
  });
  await page.getByRole("listitem").filter({ hasText: "our copy" }).getByRole("link").click();
  await press(page, "Save");
  await page.getByText("somebody else has changed this pack").waitFor();
  await screenshot(page, "pack-editor");
  assert.match((await club.api<Pack>(route)).text, /# Theirs\n$/);
  await press(page, "Replace the saved pack");
  await page.getByText("Saved", { exact: true }).waitFor();
  assert.match((await club.api<Pack>(route)).text, /# Mine\n$/);
});

test("a new pack starts from its first three lines", async () => {
  const page = await club.open("#/club/packs", { screen: PHONE });
  await press(page, "New pack");
  const text = page.getByRole("textbox", { name: "The pack’s text" });
  assert.match(await text.inputValue(), /^format = 1\nname = /);
  await text.fill(DUEL);
  await page.getByText("Examples passed: 1 of 1").waitFor();
});

test("a game starts from a pack's file, which the club does not keep", async () => {
  const page = await club.open("#/new", { screen: PHONE });
  await chooseFile(page, DUEL.replace('"duel"', '"raid"').replace('"Duel"', '"Raid"'));
  await page.getByRole("radio", { name: /^Raid/, checked: true }).waitFor();
  await press(page, "Start the game");
  await page.getByRole("region", { name: "Red" }).waitFor();
  await assert.rejects(club.api("/packs/raid"), /unknown rule pack/);
});
