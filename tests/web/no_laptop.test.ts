// The app with no server: from one file, and from a static host.
import assert from "node:assert/strict";
import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join } from "node:path";
import { test } from "node:test";

import type { Page } from "playwright-core";

import type { Game, Page as List, SystemSummary } from "../../web/src/api/types";
import { expectAccessible, PHONE, press, screenshot, useClub } from "./harness";
import { maryland } from "./review";
import { addressOf, saved, scratch, written } from "./saved_pages";
import { FIRE_PHASE, figures, Scribe, VOLLEY } from "./scribe";

const club = useClub();
const APP = addressOf(written("adjutant.html", "app"));
const TWO_HITS = [1, 1, 9, 9];

async function pick(page: Page, file: string): Promise<void> {
  await page.locator("input[type=file]").first().setInputFiles(file);
}

function tab(page: Page, name: string): Promise<void> {
  return page.getByRole("navigation", { name: "Screens" }).getByRole("link", { name }).click();
}

async function atTheFence(page: Page): Promise<Scribe> {
  writeFileSync(scratch("fence.battle"), FIRE_PHASE);
  await pick(page, scratch("fence.battle"));
  await tab(page, "Table");
  return new Scribe(page);
}

async function fire(scribe: Scribe, unit: string, target: string, faces: number[]): Promise<void> {
  await scribe.aim(unit, target);
  await scribe.roll(`Roll ${faces.length}`, faces);
  await scribe.log();
}

test("a game is logged from a local file and imported, and then a longer copy is", async () => {
  const page = await club.openAt(APP, { screen: PHONE });
  const scribe = await atTheFence(page);
  await fire(scribe, "33rd Foot", "1st Maryland", VOLLEY);
  await page.getByText("Changed since it was saved").waitFor();
  await screenshot(page, "no-laptop-table");
  const first = await saved(page, "Save file", "first.battle");
  await page.getByText("Saved as a file").waitFor();

  await page.reload();
  await scribe.sees("1st Maryland", 19);
  await fire(scribe, "Royal Welch", "2nd Maryland", TWO_HITS);
  const second = await saved(page, "Save file", "second.battle");
  const tabs = await page.locator(".tabs a").allInnerTexts();
  assert.deepEqual(tabs, ["Table", "Review", "What-if", "Set up"]);

  const laptop = await club.open("#/club/files");
  await pick(laptop, first);
  await maryland(laptop, "19");
  await laptop.goto(`${club.address}/#/club/files`);
  await pick(laptop, second);
  await laptop.getByText("Added 1 action to the game").waitFor();
  const games = (await club.api<List<Game>>("/games?q=fence")).items;
  assert.equal(games.length, 1);
  const left = await figures(club, games[0]?.id ?? "");
  assert.deepEqual([left["1md"], left["2md"]], [19, 22]);

  // The phone knows its own file too.
  await page.getByRole("link", { name: "all games" }).click();
  await pick(page, first);
  await page.getByText("Nothing was added").waitFor();
  assert.equal(await page.locator(".game-row").count(), 1);
});

test("a game of any system is started, and warns until it is saved or deleted", async () => {
  const page = await club.openAt(APP, { screen: PHONE });
  const systems = (await club.api<List<SystemSummary>>("/systems")).items;
  for (const { label } of systems) {
    await page.getByRole("link", { name: "New game" }).click();
    await page.getByRole("radio", { name: label }).first().check();
    await page.getByLabel("First side").fill("North");
    await press(page, "Start the game");
    await page.getByRole("navigation", { name: "Steps" }).waitFor();
    assert.equal(await page.getByText(/People|Save these forces/).count(), 0);
    await press(page, "Begin turn 1");
    await page.getByRole("heading", { name: "Turn 1" }).waitFor();
    await page.getByRole("link", { name: "all games" }).click();
  }
  await page.reload();
  await page.getByText("Safari does after a week").waitFor();
  assert.equal(await page.getByText("Only in this browser").count(), systems.length);
  await screenshot(page, "no-laptop-games");
  const row = await page.locator(".game-row").first().boundingBox();
  assert(row && row.width > PHONE.width * 0.8, "a game's buttons leave no room for its title");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Delete" }).first().click();
  await press(page, "Delete the game");
  await page
    .locator(".game-row")
    .nth(systems.length - 1)
    .waitFor({ state: "detached" });
});

test("a long battle is simulated fewer times, since nothing can be logged meanwhile", async () => {
  const page = await club.openAt(APP);
  writeFileSync(scratch("long.battle"), FIRE_PHASE + "note text=Lull\n".repeat(600));
  await pick(page, scratch("long.battle"));
  await tab(page, "What-if");
  await press(page, "Simulate");
  await page.getByText(/over \d{3} simulated battles/).waitFor();
});

test("two tabs that log at the same moment keep both entries, once each", async () => {
  const one = await atTheFence(await club.openAt(APP));
  await one.sees("1st Maryland", 24);
  const other = new Scribe(await one.page.context().newPage());
  await other.page.goto(one.page.url());
  await other.aim("Royal Welch", "2nd Maryland");
  await other.roll("Roll 4", TWO_HITS);
  // It misses the first tab's entry until it comes to store its own, as it would in a close race.
  await other.page.evaluate(() => {
    const stores = IDBObjectStore.prototype;
    const { getAll, get } = Object.getOwnPropertyDescriptors(stores);
    const [readAll, read] = [getAll.value, get.value];
    if (!readAll || !read) throw new Error("IndexedDB is not as expected");
    stores.getAll = function (...given) {
      if (this.name === "games") throw new DOMException("Too late to be seen");
      return readAll.apply(this, given);
    };
    stores.get = function (key) {
      if (this.name === "games") Object.defineProperties(stores, { getAll, get });
      return read.call(this, key);
    };
  });
  await fire(one, "33rd Foot", "1st Maryland", VOLLEY);
  await one.page.goto("about:blank");
  await other.log();
  await other.sees("1st Maryland", 19);

  await one.page.goto(other.page.url());
  await one.sees("2nd Maryland", 22);
  await one.press("Next turn");
  await other.page.getByRole("heading", { name: "Turn 2" }).waitFor();
  const notation = readFileSync(await saved(other.page, "Save file", "both.battle"), "utf8");
  assert.deepEqual(notation.match(/^(fire|turn)/gm), ["turn", "fire", "fire", "turn"]);
});

test("play goes on, with a warning, in a browser that stores nothing", async () => {
  const page = await club.openAt(APP);
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Storage is switched off", "SecurityError");
    };
  });
  await page.reload();
  const scribe = await atTheFence(page);
  await fire(scribe, "33rd Foot", "1st Maryland", VOLLEY);
  await page.getByText("This browser is not keeping your changes").waitFor();
  assert.match(readFileSync(await saved(page, "Save file", "kept.battle"), "utf8"), /^fire /m);
});

/** Serves the folder under a path of its own, as a club's web space would. */
async function host(folder: string): Promise<Server> {
  const types: Record<string, string> = { ".html": "text/html", ".js": "text/javascript" };
  const server = createServer((request, response) => {
    const path = (request.url ?? "").replace(/\?.*/, "").replace(/\/$/, "/index.html");
    const file = join(folder, basename(path));
    if (path !== `/club/journal/${basename(path)}` || !existsSync(file)) {
      response.writeHead(404).end();
      return;
    }
    response.writeHead(200, { "Content-Type": types[extname(file)] ?? "application/octet-stream" });
    response.end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

test("the hosted app can be installed, takes an update, and reloads with no network", async (t) => {
  const folder = written("hosted", "app");
  const server = await host(folder);
  const stop = (): void => server.close().closeAllConnections();
  t.after(stop);
  const { port } = server.address() as AddressInfo;
  const page = await club.openAt(`http://127.0.0.1:${port}/club/journal/`, { screen: PHONE });
  await page.getByText("This app now opens with no network").waitFor();
  const browser = await page.context().newCDPSession(page);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  const obstacles = installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito");
  assert.deepEqual(obstacles, []);

  const worker = join(folder, "service-worker.js");
  writeFileSync(worker, readFileSync(worker, "utf8").replace(/[0-9a-f]{16}/g, "next"));
  appendFileSync(join(folder, "index.html"), "<p>The next version</p>");
  await page.reload();
  await press(page, "Use it now");
  await page.getByText("The next version").waitFor();

  stop();
  await page.reload();
  const scribe = await atTheFence(page);
  await fire(scribe, "33rd Foot", "1st Maryland", VOLLEY);
  await page.reload();
  await scribe.sees("1st Maryland", 19);
});

test("the club's server offers both forms of the app", async () => {
  const page = await club.open("#/club/files");
  const bytesOf = async (name: string): Promise<Buffer> => {
    const link = page.getByRole("link", { name });
    const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
    return readFileSync(await download.path());
  };
  assert((await bytesOf("One HTML file")).equals(readFileSync(scratch("adjutant.html"))));
  const archive = (await bytesOf("For a web host")).toString("latin1");
  assert.match(archive, /^PK[^]*index\.html[^]*service-worker\.js/);
});

test("a receipt is said to be only in the browser until it is saved", async () => {
  const game = await club.importGame(FIRE_PHASE);
  const scribe = await Scribe.at(club, game);
  await fire(scribe, "33rd Foot", "1st Maryland", VOLLEY);
  await club.api(`/games/${game}/branches/main/actions`, { do: "end" });
  const warning = scribe.page.getByText("receipt is only in this browser");
  await warning.waitFor();
  await tab(scribe.page, "Audit");
  await scribe.page.locator(".audit-receipt").getByText("only in this browser").waitFor();
  const receipt = await saved(scribe.page, "Save it as a file", "receipt.txt");
  assert.match(readFileSync(receipt, "utf8"), new RegExp(`^adjutant/${game}/main\\n`));
  await warning.waitFor({ state: "detached" });
});
