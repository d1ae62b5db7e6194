// The review and what-if screens. Expected figures are those worked out by hand in the comments of
// examples/fife-and-drum-dispute.battle, whose volley is action a7 and morale test a8.
import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import type { ActionRecord, Branch, Game, State } from "../../web/src/api/types";
import { DESKTOP, expectAccessible, PHONE, press, screenshot, useClub } from "./harness";
import { maryland, shows } from "./review";

const club = useClub();

async function dispute(address: string, screen = DESKTOP): Promise<[Page, string]> {
  const game = await club.importExample("fife-and-drum-dispute");
  return [await club.open(`#/games/${game}/main/${address}`, { screen }), `/games/${game}`];
}

test("keys, the slider and autoplay move through a battle, and each position has an address", async () => {
  const [page] = await dispute("review");
  await maryland(page, "19 figures, routed");
  await page.keyboard.press("ArrowLeft");
  await maryland(page, "19 figures, good");
  await page.keyboard.press("ArrowLeft");
  await maryland(page, "24 figures, good");
  await page.waitForURL(/\?at=a6$/);
  await page.reload();
  await shows(page, 6);

  await page.keyboard.press("PageUp");
  await shows(page, 5);
  await page.keyboard.press("Shift+ArrowRight");
  await shows(page, 6);
  await page.getByRole("slider").fill("3");
  await shows(page, 3);
  await page.getByLabel("Speed of autoplay").selectOption("4");
  await press(page, "Play");
  await maryland(page, "19 figures, routed");

  await page.goto(page.url().replace(/review.*/, "review?at=volley"));
  await shows(page, 7);
});

test("a chart seeks, a unit's story leaves the others out, and units can be placed", async () => {
  const game = await club.importExample("fife-and-drum-club-night");
  const page = await club.open(`#/games/${game}/main/review?turn=0`);
  await page.getByRole("heading", { name: "Setting up" }).waitFor();
  await page.getByText("Generated battle").waitFor();
  await page.getByRole("heading", { name: "Simulated luck" }).waitFor();
  await page.locator(".u-over").first().click();
  await page.getByRole("heading", { name: /^Turn [2-9]/ }).waitFor();
  await expectAccessible(page);

  const guards = page.locator(".piece", { hasText: "Guards" });
  await guards.click();
  await page.waitForURL(/unit=guards/);
  await page.locator(".move-number", { hasText: "T" }).first().waitFor();
  const story = await page.locator(".move").allInnerTexts();
  assert.deepEqual(
    story.filter((line) => !line.includes("Guards")),
    [],
  );

  await press(page, "Arrange");
  const { last } = await club.api<State>(`/games/${game}/branches/main/state`);
  await shows(page, Number(last.slice(1)));
  // The middle of a table 72 inches by 48.
  await guards.dragTo(page.locator(".field-table"), { force: true });
  await page.getByText("Guards stand at 36, 24").first().waitFor();
  await guards.press("Shift+ArrowLeft");
  await guards.press("ArrowUp");
  await guards.press("Enter");
  await page.getByText("Guards stand at 30, 23").first().waitFor();
});

test("the eighth die is forked, compared, disputed and adopted", async () => {
  const [page, game] = await dispute("review?at=volley");
  await press(page, "What if");
  await page.getByRole("dialog").getByRole("textbox").first().fill("7");
  await page.getByLabel("Title").fill("<b>Seven</b> dice");
  await expectAccessible(page);
  await screenshot(page, "what-if-dialog");
  await press(page, "See what happens");

  await page.getByRole("heading", { name: "It mattered" }).waitFor();
  await page.getByRole("heading", { name: "<b>Seven</b> dice" }).waitFor();
  const ends = page.getByRole("row", { name: /1st Maryland/ }).getByRole("cell");
  assert.deepEqual(await ends.allInnerTexts(), ["19 figures, routed", "20 figures, good"]);
  await page.getByText("not needed, so struck out").waitFor();

  await press(page, "Attach to a dispute");
  await page.getByLabel("The claim").fill("29 figures make 7 dice");
  await page.getByLabel("The umpire’s decision").fill("Upheld");
  await press(page, "Record the decision");
  await page.locator(".attached-dispute").getByText("Decision: Upheld").waitFor();
  await expectAccessible(page);
  await screenshot(page, "what-if");
  await page.setViewportSize(PHONE);
  await expectAccessible(page);
  await screenshot(page, "what-if-phone");

  await press(page, "Adopt");
  await press(page, "Play on from here");
  await page.waitForURL(/\/table$/);
  const fork = (await club.api<{ items: Branch[] }>(`${game}/branches`)).items[1];
  assert.equal((await club.api<Game>(game)).line, fork?.name);
  const volley = await club.api<ActionRecord>(`${game}/branches/main/actions/volley`);
  assert.equal(volley.dispute?.what_if, fork?.name);
});

test("other morale dice do not matter, and that what-if can be archived", async () => {
  const [page] = await dispute("what-if?at=test", PHONE);
  await page.getByLabel(/: faces$/).fill("9,10");
  await press(page, "See what happens");
  await page.getByRole("heading", { name: "It did not matter" }).waitFor();
  await press(page, "Archive");
  await page.getByRole("link", { name: /As played/ }).click();
  await page.getByLabel("Show 1 archived").waitFor();
});

test("a player may rename their what-if, but is not offered what only the umpire may do", async () => {
  const game = await club.importExample("fife-and-drum-dispute");
  const member = { role: "player", side: "british", name: "Ann" };
  const { invite } = await club.api<{ invite: string }>(`/games/${game}/invitations`, member);
  const { token } = await club.api<{ token: string }>("/join", { invite });
  const page = await club.open(`#/games/${game}/main/what-if?at=test`, { token });
  await page.getByLabel(/: faces$/).fill("9,10");
  await press(page, "See what happens");
  await page.getByRole("heading", { name: "It did not matter" }).waitFor();
  const tools = page.getByRole("button", { name: /^(Rename|Archive|Adopt)$/ });
  assert.deepEqual(await tools.allInnerTexts(), ["Rename"]);
});

test("a chart cell can be tried another way", async () => {
  const [page] = await dispute("what-if?at=volley");
  await page.getByText("Chart cells").click();
  await page.getByLabel("Fire, regulars, C").fill("3");
  await press(page, "See what happens");
  // Only the 2 now hits, and with one casualty both morale dice pass.
  await page.getByRole("cell", { name: "23 figures, good" }).waitFor();
});

test("the odds of the morale test are shown, and a simulation runs or is cancelled", async () => {
  const [page] = await dispute("review?at=test");
  await press(page, "Odds");
  await page.locator(".chances li", { hasText: "What happened" }).getByText("1/4").waitFor();
  assert.deepEqual(await page.locator(".chances b").allInnerTexts(), ["50%", "25%", "25%"]);
  await press(page, "Simulate");
  await page.getByRole("row", { name: /1st Maryland 19, routed 19 shaken/ }).waitFor();
  await expectAccessible(page);
  await screenshot(page, "odds");

  // It is made to seem slow, since it would be over before it could be cancelled.
  const running = { id: "s9", status: "running", runs: 2000, done: 500, error: null, result: null };
  await page.route(/\/simulations/, (route) => route.fulfill({ json: running }));
  await press(page, "Simulate");
  await page.getByText("500 of 2,000 runs").waitFor();
  const cancelled = page.waitForRequest((request) => request.method() === "DELETE");
  await press(page, "Cancel");
  assert.match((await cancelled).url(), /simulations\/s9$/);
});

test("a simulation is cancelled when its page closes, or its screen is left as it starts", async () => {
  const [page] = await dispute("what-if");
  const job = { status: "running", runs: 2000, done: 500, error: null, result: null };
  const cancelled = (id: string): Promise<unknown> =>
    page.waitForRequest((request) => request.method() === "DELETE" && request.url().endsWith(id));

  await page.route(/\/simulations/, (route) => route.fulfill({ json: { ...job, id: "s1" } }));
  await press(page, "Simulate");
  await page.getByText("500 of 2,000 runs").waitFor();
  // The requests of a page that really closes cannot be watched.
  await Promise.all([cancelled("/s1"), page.evaluate(() => dispatchEvent(new Event("pagehide")))]);
  await press(page, "Cancel");

  await page.route(/\/simulations$/, async (route) => {
    await page.getByRole("link", { name: "Review", exact: true }).click();
    await page.locator(".review").waitFor();
    await route.fulfill({ json: { ...job, id: "s2" } });
  });
  await Promise.all([cancelled("/s2"), press(page, "Simulate")]);
});

test("a correction shows its preview first, and what it flags can be kept as played", async () => {
  const [page, game] = await dispute("review?at=volley", PHONE);
  const head = async () => (await club.api<State>(`${game}/branches/main/state`)).head;
  const before = await head();
  await shows(page, 7);
  await page.locator(".u-over").first().waitFor();
  await expectAccessible(page);
  await screenshot(page, "review-phone");

  await press(page, "Correct");
  await page.getByLabel(/: faces$/).fill("5,5,4,4,8,9,7,11");
  await press(page, "Preview");
  await page.getByRole("alert").getByText(/11/).waitFor();
  await page.getByLabel(/: faces$/).fill("5,5,4,4,8,9,7,9");
  await press(page, "Preview");
  await page.getByText("1 later action would change").waitFor();
  await page
    .getByRole("row", { name: "1st Maryland 19 figures, routed 20 figures, good" })
    .waitFor();
  await expectAccessible(page);
  await screenshot(page, "correction-phone");
  assert.equal(await head(), before);

  await press(page, "Make the correction");
  await press(page, "1 flagged");
  await maryland(page, "20 figures, good");
  await page.getByText(/As played: .* are routed/).waitFor();
  await screenshot(page, "flagged-phone");
  await press(page, "Keep as played");
  await maryland(page, "20 figures, routed");
});
