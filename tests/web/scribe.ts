// A scribe's thumb: logs play through the table screen, and counts the taps that it takes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import type { Locator, Page } from "playwright-core";

import type { ActionRecord, State } from "../../web/src/api/types";
import { type Club, PHONE, type Visit } from "./harness";

/** An example battle as it stood before its first turn. */
export function muster(example: string): string {
  const notation = readFileSync(`examples/${example}.battle`, "utf8");
  return notation.slice(0, notation.search(/^turn/m));
}

/** The published tutorial's troops, in the fire phase. The 33rd roll 7 dice needing 5 or less. */
export const FIRE_PHASE = `game system=fife-and-drum title="The rail fence"
side id=british name=British
side id=american name=American
unit id=33rd side=british name="33rd Foot" type=regulars figures=29
unit id=23rd side=british name="Royal Welch" type=regulars figures=16
unit id=guns side=british name="Royal Artillery" type=medium-artillery figures=4
unit id=1md side=american name="1st Maryland" type=continentals figures=24
unit id=2md side=american name="2nd Maryland" type=continentals figures=24
unit id=rifles side=american name="Virginia Rifles" type=riflemen figures=6
turn
phase name=fire
`;

/** Five hits. */
export const VOLLEY = [5, 5, 5, 4, 4, 8, 9];

export async function figures(club: Club, game: string): Promise<Record<string, number>> {
  const { units } = await club.api<State>(`/games/${game}/branches/main/state`);
  return Object.fromEntries(units.map((unit) => [unit.id, unit.figures]));
}

export async function logged(club: Club, game: string, verb: string): Promise<ActionRecord[]> {
  const { items } = await club.api<{ items: ActionRecord[] }>(
    `/games/${game}/branches/main/timeline`,
  );
  return items.filter((action) => action.fields?.do === verb);
}

export async function invite(
  club: Club,
  game: string,
  name: string,
  place: object,
): Promise<string> {
  const invitation = await club.api<{ invite: string }>(`/games/${game}/invitations`, place);
  return (await club.api<{ token: string }>("/join", { invite: invitation.invite, name })).token;
}

export class Scribe {
  /** Not counting those on the dice keys. */
  taps = 0;
  readonly sheet: Locator;
  readonly dock: Locator;

  constructor(readonly page: Page) {
    this.sheet = page.getByRole("dialog");
    this.dock = page.locator(".dock");
  }

  static async at(club: Club, game: string, visit: Visit = {}): Promise<Scribe> {
    const page = await club.open(`#/games/${game}/main/table`, { screen: PHONE, ...visit });
    await page.locator(".unit").first().waitFor();
    // A form takes its likely cause and its last facts from the journal, as it opens.
    await page.locator(".journal .loading").waitFor({ state: "detached" });
    return new Scribe(page);
  }

  card(name: string): Locator {
    return this.page.locator(".unit", { has: this.page.getByText(name, { exact: true }) });
  }

  async tap(target: Locator): Promise<void> {
    this.taps++;
    await (this.page.viewportSize()?.width === PHONE.width ? target.tap() : target.click());
  }

  async press(name: string, within: Locator | Page = this.page): Promise<void> {
    await this.tap(within.getByRole("button", { name, exact: true }));
  }

  async aim(unit: string, target: string): Promise<void> {
    await this.tap(this.card(unit));
    await this.tap(this.card(target));
  }

  async state(label: string | RegExp, value: string): Promise<void> {
    await this.sheet.getByRole("textbox", { name: label }).fill(value);
  }

  /** Waits to be asked for these dice, and taps their faces. */
  async roll(asked: string, faces: number[]): Promise<void> {
    await this.sheet.getByText(asked).first().waitFor();
    await this.keys("Faces", faces);
  }

  async keys(keypad: string, values: number[]): Promise<void> {
    const keys = this.sheet.locator(`.keypad[aria-label="${keypad}"] button`);
    for (const value of values) await keys.getByText(String(value), { exact: true }).click();
  }

  async confirm(button = "Confirm"): Promise<void> {
    await this.press(button, this.sheet);
    await this.sheet.first().waitFor({ state: "detached" });
  }

  async saved(): Promise<void> {
    await this.dock.getByText("Saved").waitFor();
  }

  /** Waits until the page works things out for itself. */
  async hasEngine(): Promise<void> {
    await this.page.locator(".table-screen[data-local]").waitFor();
  }

  async goOffline(): Promise<void> {
    await this.hasEngine();
    await this.page.context().setOffline(true);
  }

  /** Waits until everything has been sent. */
  async reconnect(): Promise<void> {
    await this.page.context().setOffline(false);
    await this.page.getByText("Live", { exact: true }).waitFor();
  }

  /** Confirms, and waits until the server has it. */
  async log(): Promise<void> {
    await this.confirm();
    await this.saved();
  }

  async phase(name: string): Promise<void> {
    await this.press(`${name} phase`);
    await this.saved();
  }

  async sees(unit: string, count: number): Promise<void> {
    await this.card(unit).locator("strong").getByText(String(count), { exact: true }).waitFor();
  }

  async assertNoWarnings(): Promise<void> {
    assert.deepEqual(await this.page.locator(".entry-warning").allTextContents(), []);
  }
}
