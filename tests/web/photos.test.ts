// A photo, from the phone's camera to the write-up, and the battlefield's terrain.
import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import type { Presentation } from "../../web/src/api/types";
import { expectAccessible, PHONE, press, screenshot, useClub } from "./harness";
import { shows } from "./review";
import { invite } from "./scribe";

const club = useClub();

const LOCATION = "GPS 51.5N 0.1W";

/** 3200 by 2400, held on its side, and with a location, as a phone's camera would give it. */
async function cameraFile(page: Page): Promise<Buffer> {
  const address = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), {
      width: 3200,
      height: 2400,
    });
    const context = canvas.getContext("2d");
    if (!context) return "";
    context.fillStyle = "olivedrab";
    context.fillRect(0, 0, 3200, 2400);
    context.fillStyle = "firebrick";
    context.fillRect(800, 400, 400, 1600);
    return canvas.toDataURL("image/jpeg");
  });
  const jpeg = Buffer.from(address.slice(address.indexOf(",") + 1), "base64");
  // A TIFF header and one entry: orientation 6, which is a quarter turn.
  const tiff = Buffer.from("4d4d002a00000008" + "0001011200030000000100060000" + "00000000", "hex");
  const exif = Buffer.concat([Buffer.from("Exif\0\0"), tiff, Buffer.from(LOCATION)]);
  const marker = Buffer.from([0xff, 0xe1, 0, exif.length + 2]);
  return Buffer.concat([jpeg.subarray(0, 2), marker, exif, jpeg.subarray(2)]);
}

async function choosePhoto(page: Page, button: string, buffer: Buffer): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await chooser.setFiles({
    name: "IMG_0001.jpg",
    mimeType: "image/jpeg",
    buffer,
  });
}

test("a photo taken with no Wi-Fi is shrunk, stripped, sent later, scrubbed to and erased", async () => {
  const game = await club.importExample("fife-and-drum-dispute");
  const token = await invite(club, game, "Ann", {
    role: "player",
    side: "british",
  });
  const page = await club.open(`#/games/${game}/main/table`, {
    screen: PHONE,
    token,
  });
  await page.locator(".journal .entry").first().waitFor();
  await page.evaluate(() => {
    const fetch = window.fetch.bind(window);
    window.fetch = async (address, options) => {
      const { body } = options ?? {};
      if (body instanceof Blob) Object.assign(window, { sent: await body.text() });
      return fetch(address, options);
    };
  });

  await choosePhoto(page, "Take a photo", Buffer.from("not a picture"));
  await page.getByText("not a picture that this browser can read").waitFor();
  await press(page, "Close");

  await club.killServer();
  await choosePhoto(page, "Take a photo", await cameraFile(page));
  await page.getByLabel("Caption").fill("The <first> volley");
  await page.getByLabel("It goes with").selectOption("33rd Foot fire on 1st Maryland");
  await page.getByAltText("The photo to add").waitFor();
  await screenshot(page, "take-photo");
  await expectAccessible(page);
  await press(page, "Add the photo");
  await page.getByText("1 to send").waitFor();
  await club.startServer();

  const picture = page.getByAltText("The <first> volley");
  await picture.waitFor();
  const size = await picture.evaluate(async (image: HTMLImageElement) => {
    await image.decode();
    return [image.naturalWidth, image.naturalHeight];
  });
  assert.deepEqual(size, [1200, 1600]);
  const sent = await page.evaluate(() => String(Reflect.get(window, "sent")));
  assert(sent.includes("JFIF") && !sent.includes(LOCATION));
  await screenshot(page, "photo-at-the-table");

  // The volley is the seventh action.
  await page.goto(`${club.address}/#/games/${game}/main/review?at=a6`);
  await shows(page, 6);
  await press(page, "Next action");
  await picture.waitFor();
  await screenshot(page, "photo-in-the-review");
  await press(page, "Previous action");
  await picture.waitFor({ state: "detached" });

  await press(page, "Report");
  const written = page.frameLocator("iframe").locator("h3:text-is('Turn 1') ~ .photo img");
  await written.evaluate((image: HTMLImageElement) => image.decode());
  assert.equal(await written.getAttribute("alt"), "The <first> volley");
  await press(page, "Close");

  await press(page, "Next action");
  await picture.click();
  await press(page, "Erase…");
  await press(page, "Erase it for good");
  await page.locator(".photo-strip").waitFor({ state: "detached" });
  assert.deepEqual(
    (await club.api<Presentation>(`/games/${game}/branches/main/presentation`)).photos,
    [],
  );
});

test("the umpire draws the table, writes the introduction and publishes, on a phone", async () => {
  const game = await club.importExample("fife-and-drum-club-night");
  const page = await club.open(`#/games/${game}/main/review`, {
    screen: PHONE,
  });
  await press(page, "Terrain");
  await press(page, "Hill");
  const table = await page.locator(".terrain-table").boundingBox();
  assert(table);
  await page.mouse.move(table.x + table.width / 4, table.y + table.height / 4);
  await page.mouse.down();
  await page.mouse.move(table.x + table.width / 2, table.y + table.height / 2);
  await page.mouse.up();
  await page.getByLabel("Name, if it has one").fill("Hobkirk's Hill");
  await press(page, "Add the hill");
  await page.getByText("Hobkirk's Hill (hill)").waitFor();
  await choosePhoto(page, "Photo from above", await cameraFile(page));
  await page.locator(".terrain-table .backdrop").waitFor();
  await screenshot(page, "terrain");
  await expectAccessible(page);
  await press(page, "Close");
  await page.locator(".battlefield .terrain-hill").waitFor();
  await page.locator(".battlefield .backdrop").waitFor();
  await screenshot(page, "backdrop");
  const { terrain } = await club.api<Presentation>(`/games/${game}/branches/main/presentation`);
  // A quarter and a half of six feet by four.
  assert.deepEqual(
    terrain.map(({ x, y, to_x, to_y }) => [x, y, to_x, to_y]),
    [[18, 12, 36, 24]],
  );

  await press(page, "Report");
  await press(page, "Write");
  await page.getByLabel("Introduction").fill("Dawn at the crossroads.");
  await page.getByLabel("Afterword").fill("A rematch next week.");
  await press(page, "Save");
  const report = page.frameLocator("iframe");
  await report.getByText("Dawn at the crossroads.").waitFor();
  await report.getByText("A rematch next week.").waitFor();
  await screenshot(page, "write-up");
  assert.equal(await report.locator(".map use[href='#backdrop']").count(), 1 + 8);
  const clipped = await report
    .locator("html, main > .table")
    .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).length);
  assert.equal(clipped, 0);

  await page.getByLabel("Publish on the club’s site").click();
  await page.getByRole("checkbox", { name: /Publish/, checked: true, disabled: false }).waitFor();
  assert.deepEqual(await club.api(`/games/${game}/published`), {
    published: true,
  });
});
