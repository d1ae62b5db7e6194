// A volley, the review and the report in WebKit and Firefox: from a server, and with none.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";

import { Club } from "./harness";
import { type OtherBrowser, startFirefox, startWebKit, until } from "./other_browsers";
import { addressOf, scratch, written } from "./saved_pages";
import { FIRE_PHASE, figures } from "./scribe";

/** Five hits, with no key twice running, which a driver might make a double click. */
const FACES = [5, 4, 3, 2, 1, 8, 9];
const REPORT = `document.querySelector("iframe")?.contentDocument`;

const club = new Club();
before(() => club.startWithNoBrowser());
after(() => club.stop());

for (const [name, start] of Object.entries({ WebKit: startWebKit, Firefox: startFirefox })) {
  describe(name, () => {
    let browser: OtherBrowser;
    before(async () => (browser = await start()));
    after(() => browser.close());

    const waitFor = (what: string, check: () => Promise<unknown>): Promise<void> =>
      until(what, check).catch(async (cause: unknown) => {
        const shown = String(await browser.evaluate("document.body.innerText"));
        throw new Error(`${String(cause)}, on a page that shows: ${shown}`);
      });
    const click = (xpath: string): Promise<void> => waitFor(xpath, () => browser.click(xpath));
    const press = (label: string): Promise<void> =>
      click(
        `//*[self::button or self::a][not(@disabled)][normalize-space() = "${label}" or @aria-label = "${label}"]`,
      );
    const holds = (condition: string): Promise<void> =>
      waitFor(condition, () => browser.evaluate(`!!(${condition})`));
    const shows = (selector: string, text: RegExp): Promise<void> =>
      holds(
        `[...document.querySelectorAll("${selector}")].some((each) => ${String(text)}.test(each.textContent))`,
      );

    async function volleyReviewAndReport(): Promise<void> {
      for (const unit of ["33rd Foot", "1st Maryland"]) {
        await click(`//button[contains(@class, "unit")][span = "${unit}"]`);
      }
      await shows(".pad", /Roll 7/);
      for (const face of FACES) await click(`//*[@aria-label = "Faces"]/button[. = "${face}"]`);
      await press("Confirm");
      await shows(".dock", /Saved/);
      await shows(".unit", /^1st Maryland.*19/);

      await press("Review");
      await shows(".piece", /^1st Maryland.*19/);
      await press("Previous action");
      await shows(".piece", /^1st Maryland.*24/);
      await holds(`document.querySelector(".review canvas")?.width > 0`);

      await press("Report");
      await holds(`${REPORT}?.querySelector("h1")?.textContent === "The rail fence"`);
      // A page with no style sheet has no limit to its width.
      await holds(
        `[...${REPORT}.querySelectorAll("body, main")].some((each) => getComputedStyle(each).maxWidth !== "none")`,
      );
    }

    test("logs a volley to a server, reviews it and shows the report", async () => {
      const game = await club.importGame(FIRE_PHASE);
      await browser.visit(`${club.address}/#token=${club.ownerToken}`);
      await click(`//a[contains(@href, "${game}")]`);
      await volleyReviewAndReport();
      assert.equal((await figures(club, game))["1md"], 19);
    });

    test("does the same from one file, and has the game when it is opened again", async () => {
      const app = addressOf(written(`${name}.html`, "app"));
      await browser.visit(app);
      await holds(`document.querySelector("input[type=file]")`);
      await browser.evaluate(`((input, files) => {
        files.items.add(new File([${JSON.stringify(FIRE_PHASE)}], "fence.battle"));
        input.files = files.files;
        return input.dispatchEvent(new Event("change"));
      })(document.querySelector("input[type=file]"), new DataTransfer())`);
      await press("Table");
      await volleyReviewAndReport();

      await browser.visit("about:blank");
      await browser.visit(app);
      await click(`//a[contains(@class, "game-row")]`);
      await shows(".unit", /^1st Maryland.*19/);
    });

    test("opens a replay", async () => {
      writeFileSync(scratch("fence.battle"), `${FIRE_PHASE}fire unit=33rd target=1md hit.count=5`);
      const command = ["report", scratch("fence.battle"), "--format", "replay", "--output"];
      await browser.visit(addressOf(written(`${name}-replay.html`, ...command)));
      await shows(".piece", /^1st Maryland.*19/);
    });
  });
}
