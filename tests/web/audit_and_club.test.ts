// The audit screen with its receipts, and the club's charts, dice and files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import type { Page } from "playwright-core";

import type { Cell, Reply, SignedCheckpoint } from "../../web/src/api/types";
import { extendsLog, fromBase64, openCheckpoint } from "../../web/src/audit/checkpoint";
import { DESKTOP, expectAccessible, PHONE, screenshot, useClub } from "./harness";

const club = useClub();

function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).first().click();
}

async function expectAccessibleAtBothSizes(page: Page, name: string): Promise<void> {
  await page.setViewportSize(PHONE);
  await expectAccessible(page);
  await screenshot(page, `${name}-phone`);
  await page.setViewportSize(DESKTOP);
  await expectAccessible(page);
  await screenshot(page, name);
}

async function downloaded(page: Page, button: string): Promise<string> {
  const download = page.waitForEvent("download");
  await press(page, button);
  return (await download).path();
}

test("the server's proofs hold from every size, and none holds once it is altered", async () => {
  const base = `/games/${await club.importExample("fife-and-drum-dispute")}/branches/main`;
  const { note, key } = await club.api<SignedCheckpoint>(`${base}/checkpoint`);
  const later = openCheckpoint(note, key);
  assert(later && later.size > 16);
  assert.equal(openCheckpoint(note.replace(`\n${later.size}\n`, "\n1\n"), key), undefined);

  for (let size = 1; size < later.size; size++) {
    const signed = await club.api<SignedCheckpoint>(`${base}/checkpoint?size=${size}`);
    const earlier = openCheckpoint(signed.note, key);
    const reply = await club.api<Reply<"proveConsistency">>(
      `${base}/proofs/consistency?from=${size}`,
    );
    const proof = reply.proof.map(fromBase64);
    assert(earlier && extendsLog(earlier, later, proof), `from ${size}`);
    assert(!extendsLog({ ...earlier, root: later.root }, later, proof));
    assert(!extendsLog(earlier, { ...later, root: earlier.root }, proof));
    assert(!extendsLog(earlier, later, proof.slice(0, -1)));
  }
});

test("a write leaves a receipt, which passes against the log and fails against another", async () => {
  const game = await club.importExample("fife-and-drum-dispute");
  const base = `/games/${game}/branches/main`;
  const page = await club.open(`#/games/${game}/main/review?at=volley`);
  await press(page, "Dispute");
  await page.getByLabel("The claim").fill("<i>Seven</i> dice");
  await press(page, "Record the dispute");
  await page.getByRole("button", { name: "1 disputed" }).waitFor();
  await club.api(`${base}/actions`, { do: "note", text: "Tea" });

  await page.getByRole("link", { name: "Audit" }).click();
  await page.getByText(/The log matches your receipt.*with \d+ added since/).waitFor();
  await expectAccessibleAtBothSizes(page, "audit");
  await page.getByLabel("Kind").selectOption("disputed");
  await page.getByText("Tea").waitFor({ state: "detached" });
  await page.getByText("<i>Seven</i> dice").waitFor();
  assert.equal(await page.locator(".trail-entry").count(), 1);

  const proofs = /proofs\/consistency/;
  await page.route(proofs, async (route) => {
    const reply = (await (await route.fetch()).json()) as Reply<"proveConsistency">;
    await route.fulfill({ json: { ...reply, proof: reply.proof.reverse() } });
  });
  await page.reload();
  await page.getByRole("alert").getByText("they have changed").waitFor();
  await screenshot(page, "audit-failed");

  await page.route(proofs, (route) => route.fulfill({ status: 404, json: {} }));
  await page.reload();
  await page.getByRole("alert").getByText("lost or removed").waitFor();
});

test("chart cells are typed in, refused with a reason, imported and exported", async () => {
  const page = await club.open("#/club/charts?system=fife-and-drum&chart=fire");
  const cell = (name: string) => page.getByRole("textbox", { name });
  await cell("Cavalry, A").fill("four");
  await press(page, "Save 1 cell");
  await page.getByRole("alert").getByText("four").waitFor();
  await cell("Cavalry, A").fill("4");
  await page.getByRole("checkbox").check();
  await press(page, "Save 1 cell");
  await page.getByText("Saved", { exact: true }).waitFor();
  const { cells } = await club.api<{ cells: Cell[] }>("/systems/fife-and-drum/charts");
  assert.deepEqual(cells, [
    { chart: "fire", row: "cavalry", column: "A", value: 4, made_up: true },
  ]);

  await page.locator("input[type=file]").setInputFiles("examples/sheets/fire-grid.csv");
  assert.equal(await cell("Grenadiers, B, made up").inputValue(), "7");
  await page.locator("input[type=file]").setInputFiles("examples/sheets/charts-list.csv");
  await page.getByText("Read charts-list.csv").waitFor();
  await expectAccessibleAtBothSizes(page, "charts");
  assert.match(readFileSync(await downloaded(page, "Export CSV"), "utf8"), /fire,cavalry,A,4,yes/);
});

test("a game is imported, reported, exported, and has its dice counted", async () => {
  const page = await club.open("#/club/files");
  const pick = (name: string, text: string) =>
    page
      .locator("input[type=file]")
      .setInputFiles({ name, mimeType: "", buffer: Buffer.from(text) });
  const notation = readFileSync("examples/fife-and-drum-dispute.battle", "utf8");
  await pick("bad.battle", notation.replace("target=1md", "target=2md"));
  await page.getByRole("alert").getByText("line 10").waitFor();
  await expectAccessibleAtBothSizes(page, "files");

  await pick(
    "good.battle",
    notation.replace("The eighth die", "<u>Cowpens</u>").replace("as=volley", "hit.by=Ann"),
  );
  await page.waitForURL(/review/);
  await press(page, "Report");
  await page.frameLocator("iframe").getByRole("heading", { name: "<u>Cowpens</u>" }).waitFor();
  await screenshot(page, "report");
  assert.match(readFileSync(await downloaded(page, "Notation"), "utf8"), /hit=5,5,4,4,8,9,7,2/);

  await page.goto(`${club.address}/#/club/dice`);
  const ann = page.locator("section", { hasText: "Ann, d10" });
  await ann.getByText("Too few to tell").waitFor();
  assert.equal((await ann.locator(".faces .soft").allInnerTexts()).join(""), "0102201110");
  await expectAccessibleAtBothSizes(page, "fairness");
});
