// Backups, a full disk and damage, as the pages show them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { expectAccessible, PHONE, press, PROGRAM, screenshot, useClub } from "./harness";
import { FIRE_PHASE, logged, Scribe, VOLLEY } from "./scribe";

const club = useClub();

function run(...words: string[]): string {
  return execFileSync(PROGRAM, words, { encoding: "utf8" });
}

test("on a full disk the table says so and keeps its entry, which lands once there is room", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const ann = await Scribe.at(club, game, {});
  await ann.aim("33rd Foot", "1st Maryland");
  await ann.roll("Roll 7 d10", VOLLEY);
  club.setDiskFull(true);
  await ann.confirm();
  const notice = ann.page.getByRole("region", { name: "The server’s storage" });
  await notice.getByText("The server cannot save").waitFor();

  await ann.page.reload();
  await notice.waitFor();
  await ann.page.getByText("1 entry not yet on the server").waitFor();
  await ann.page.locator(".outbox:not([open])").waitFor();
  await screenshot(ann.page, "full-disk");

  club.setDiskFull(false);
  await notice.waitFor({ state: "detached" });
  await ann.page.getByText("not yet on the server").waitFor({ state: "detached" });
  assert.equal((await logged(club, game, "fire")).length, 1);
});

test("the page sends no file as text, which has a limit, and says what to do with a backup", async () => {
  const page = await club.open("#/club/files");
  const picker = page.locator("input[type=file]");
  const sent = page.waitForRequest((request) => request.method() === "POST");
  await picker.setInputFiles("examples/fife-and-drum-dispute.battle");
  assert.equal((await sent).headers()["content-type"], "application/octet-stream");
  await page.locator(".review").waitFor();

  await page.goBack();
  const name = "adjutant-5f0c2e91-000012-2026-03-14.zip";
  await picker.setInputFiles({ name, mimeType: "application/zip", buffer: Buffer.from("PK") });
  await page.getByRole("alert").getByText("adjutant restore").waitFor();
});

test("the owner downloads a backup that restores, and that mends the damage which the page names", async () => {
  await club.importGame(FIRE_PHASE);
  await club.killServer();
  await club.startServer(); // which moves the game into a table
  const page = await club.open("#/club/storage", { screen: PHONE });
  await press(page, "Back up now");
  const download = page.waitForEvent("download");
  await press(page, "Download");
  const file = await (await download).path();
  assert.match((await download).suggestedFilename(), /^adjutant-.*\.zip$/);
  await expectAccessible(page);
  await screenshot(page, "backups");
  assert.match(run("restore", file, "--data", join(club.data, "restored")), /^Restored: games/);

  const tables = readdirSync(join(club.data, "db")).filter((name) => name.endsWith(".sst"));
  const table = `db/${tables.sort().at(-1)}`;
  const bytes = readFileSync(join(club.data, table));
  bytes.writeUInt8(bytes.readUInt8(40) ^ 1, 40);
  writeFileSync(join(club.data, table), bytes);
  await press(page, "Back up now");
  const notice = page.getByRole("region", { name: "The server’s storage" });
  await notice.getByText(table).waitFor();
  await notice.getByText(`adjutant repair --data ${club.data}`).waitFor();
  await expectAccessible(page);
  await screenshot(page, "damage");

  await club.killServer();
  const said = run("repair", "--data", club.data, "--from", file);
  assert.match(said, /^Backup: /m);
  assert.doesNotMatch(said, /^Lost: /m);
});
