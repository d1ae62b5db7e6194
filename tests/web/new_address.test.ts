// The laptop's address changes in the middle of a game, and the old one is dead.
import assert from "node:assert/strict";
import { createServer } from "node:http";
import { test, type TestContext } from "node:test";

import type { BrowserContext, Page } from "playwright-core";

import { LaptopAddress, listenOnFreePort } from "./addresses";
import { expectAccessible, PHONE, press, screenshot, useClub } from "./harness";
import { figures, FIRE_PHASE, logged, Scribe, VOLLEY } from "./scribe";

const club = useClub();

const ANN = { role: "player", side: "british", name: "Ann" };

async function serveAt(name: string, context: TestContext): Promise<LaptopAddress> {
  const address = await LaptopAddress.open(name, club.address);
  context.after(() => address.lose());
  await club.killServer();
  await club.startServer("--public-url", address.url);
  return address;
}

/** As from a camera: in a tab of its own, and from outside the site. */
async function scan(phone: BrowserContext, link: string): Promise<Page> {
  const page = await phone.newPage();
  await page.setContent(`<a href="${link}">Open</a>`);
  await page.getByRole("link").click();
  return page;
}

async function shownLink(umpire: Page, button: string): Promise<string> {
  await press(umpire, button);
  const link = await umpire.getByLabel("Or pass on this link").inputValue();
  await screenshot(umpire, `code-${button.slice(0, 3)}`);
  await press(umpire, "Close");
  return link;
}

async function joined(page: Page): Promise<Scribe> {
  await press(page, "Join the game");
  const scribe = new Scribe(page);
  await scribe.hasEngine();
  // The style sheet is the last of the files that the page keeps for a move.
  await page.waitForFunction(() =>
    performance.getEntriesByType("resource").some(({ name }) => name.endsWith("join.css")),
  );
  return scribe;
}

/** The server takes the volley, and the address goes before the phone has heard so. */
async function volleyInDoubt(ann: Scribe, game: string, address: LaptopAddress): Promise<void> {
  await ann.aim("33rd Foot", "1st Maryland");
  await ann.roll("Roll 7 d10", VOLLEY);
  address.losesReplies = true;
  await ann.confirm();
  const headers = { Authorization: `Bearer ${club.ownerToken}` };
  const timeline = `${club.address}/api/v1/games/${game}/branches/main/timeline`;
  while (!(await (await fetch(timeline, { headers })).text()).includes("5 hits"));
  address.lose();
}

async function moveFrom(old: Page): Promise<Page> {
  const [tab] = await Promise.all([old.waitForEvent("popup"), press(old, "Move this phone")]);
  return tab;
}

test("a phone whose tab is closed scans one code, and brings its entries and its photo once", async (t) => {
  const game = await club.importGame(FIRE_PHASE);
  const old = await serveAt("old", t);
  const umpire = await club.open(`#/games/${game}/main/setup?step=people`);
  const phone = (await club.openAt("about:blank", { screen: PHONE, token: "" })).context();
  const first = await scan(phone, await shownLink(umpire, "British player"));
  await first.getByLabel("Your name").fill("Ann");
  const ann = await joined(first);

  await volleyInDoubt(ann, game, old);
  await ann.aim("Royal Welch", "2nd Maryland");
  await ann.roll("Roll 4 d10", [1, 6, 7, 8]);
  await ann.confirm();
  const buffer = await first.screenshot({ type: "jpeg" });
  const chooser = first.waitForEvent("filechooser");
  await press(first, "Take a photo");
  await (await chooser).setFiles({ name: "table.jpg", mimeType: "image/jpeg", buffer });
  await press(first, "Add the photo");
  await first.getByText("Offline · 3 to send").waitFor();
  await screenshot(first, "move-stranded");
  await first.close();

  const moved = await serveAt("new", t);
  const link = await shownLink(umpire, "The laptop’s address has changed");
  assert.equal(link, `${old.url}/join#to=${moved.url}`);
  const kept = await scan(phone, link);
  await kept.getByText("3 unsent entries").waitFor();
  await screenshot(kept, "move-scanned");
  await expectAccessible(kept);
  const tab = await moveFrom(kept);
  await tab.getByText("Welcome back, Ann").waitFor();
  await screenshot(tab, "move-arrived");
  await expectAccessible(tab);
  await press(tab, "Send 3 entries and carry on");
  await tab.getByText("Live", { exact: true }).waitFor();
  await tab.locator(".journal img").waitFor();
  await screenshot(tab, "move-done");

  const left = await figures(club, game);
  assert.deepEqual([left["1md"], left["2md"]], [24 - 5, 24 - 1]);
  const entered = [...(await logged(club, game, "fire")), ...(await logged(club, game, "photo"))];
  assert.deepEqual(
    entered.map(({ author }) => author),
    ["Ann", "Ann", "Ann"],
  );
  await kept.getByText("This phone has moved").waitFor();
  const again = await moveFrom(await scan(phone, link));
  await again.getByRole("button", { name: "Carry on", exact: true }).waitFor();
});

test("a guest who has joined again brings their entries from the open tab, but to no impostor", async (t) => {
  const game = await club.importGame(FIRE_PHASE);
  const invitation = async (): Promise<string> =>
    (await club.api<{ link: string }>(`/games/${game}/invitations`, ANN)).link;
  const old = await serveAt("old", t);
  const phone = (await club.openAt("about:blank", { screen: PHONE, token: "" })).context();
  const ann = await joined(await scan(phone, old.url + (await invitation())));
  await volleyInDoubt(ann, game, old);
  const moved = await serveAt("new", t);
  await joined(await scan(phone, moved.url + (await invitation())));

  // It passes on the real server's proof, which is for the real server's address.
  const impostor = createServer((request, response) => {
    const { searchParams } = new URL(request.url ?? "", moved.url);
    const body = { id: searchParams.get("id"), url: moved.url };
    if (body.id) {
      void club.api("/addresses/proof", body).then((proof) => response.end(JSON.stringify(proof)));
      return;
    }
    response.setHeader("Content-Type", "text/html");
    response.end(`<script>fetch("?id=" + location.hash.split("=")[1])
      .then((reply) => reply.json()).then((proof) => opener.postMessage(proof, "*"))</script>`);
  });
  t.after(() => impostor.close());
  await ann.page.bringToFront();
  await press(ann.page, "Offline · 1 to send");
  await screenshot(ann.page, "move-typed");
  const field = ann.page.getByLabel("New address", { exact: true });
  await field.fill(`other.test:${await listenOnFreePort(impostor)}`);
  await press(ann.page, "Move this phone");
  await ann.page.getByText("is not this club’s server").waitFor();

  await field.fill(new URL(moved.url).host);
  const tab = await moveFrom(ann.page);
  await press(tab, "Send 1 entry and carry on");
  await new Scribe(tab).saved();
  assert.equal((await logged(club, game, "fire")).length, 1);
  await ann.page.waitForURL(`${moved.url}/#/games/${game}`);
});

test("the address that the umpire picks goes in every code after it", async () => {
  const urls = ["http://192.0.2.7:1777", "http://198.51.100.7:1777", "http://laptop.local:1777"];
  const umpire = await club.open("#/people", { screen: PHONE });
  await umpire.route("**/addresses", (route) => route.fulfill({ json: { urls } }));
  await press(umpire, "Invite members");
  const link = umpire.getByLabel("Or pass on this link");
  assert.match(await link.inputValue(), /^http:\/\/192\.0\.2\.7:1777\/join#invite=/);
  await umpire.getByRole("combobox", { name: "Address" }).selectOption("http://laptop.local:1777");
  await screenshot(umpire, "pick-address");
  await umpire.reload();
  await press(umpire, "Invite members");
  assert.match(await link.inputValue(), /^http:\/\/laptop\.local:1777\/join#invite=/);
});
