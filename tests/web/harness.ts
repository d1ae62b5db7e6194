// Runs the real program on an empty data directory, and drives its pages in Chromium.
//
//   const club = useClub();
//   test("...", async () => {
//     const game = await club.importExample("fife-and-drum-dispute");
//     const page = await club.open(`#/games/${game}/main/table`, { screen: PHONE });
//     await expectAccessible(page);
//   });
//
// A test fails if any of its pages throws, breaks the content security policy or asks another host
// for anything.
import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, afterEach, before } from "node:test";

import axe from "axe-core";
import {
  type Browser,
  type BrowserContext,
  chromium,
  type Locator,
  type Page,
} from "playwright-core";

export const PHONE = { width: 360, height: 740 };
export const DESKTOP = { width: 1360, height: 860 };

/** Long, because a loaded machine is slow. Only a failing test waits this long. */
export const TIMEOUT = Number(process.env.ADJUTANT_TIMEOUT ?? 45_000);

export const PROGRAM = process.env.ADJUTANT_PROGRAM ?? "build/adjutant";

/** Under a name of its own, a page is treated as it is on a hall's network, and not as loopback. */
const CHROMIUM_OPTIONS = [
  "--disable-gpu",
  "--no-proxy-server",
  "--host-resolver-rules=MAP *.test 127.0.0.1",
];

export interface Visit {
  screen?: { width: number; height: number };
  /** The owner's by default. Empty for a visitor who has not signed in. */
  token?: string;
  theme?: "light" | "dark";
}

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = folders.map((folder) => join(folder, "chromium")).find((file) => existsSync(file));
  const chosen = process.env.ADJUTANT_CHROMIUM ?? found;
  assert(chosen, "chromium is not on PATH, and ADJUTANT_CHROMIUM does not name it");
  return chosen;
}

/** Serves a bundle from disk in place of the embedded one, to try a change with no C++ build. */
async function substituteBundle(context: BrowserContext, folder: string): Promise<void> {
  await context.route(/\/(app|engine)\.(js|css)$/, async (route) => {
    const name = new URL(route.request().url()).pathname;
    await route.fulfill({ path: join(folder, name) });
  });
}

/** A test taps faster than any finger. So its taps are put a second apart, but for `doubleTap`. */
function spaceTaps(): void {
  let delay = 0;
  const space = (event: Event): void => {
    if (!("hurried" in window)) delay += 1000;
    Object.defineProperty(event, "timeStamp", { value: event.timeStamp + delay });
  };
  addEventListener("pointerdown", space, { capture: true });
}

export class Club {
  address = "";
  ownerToken = "";
  data = "";
  private server?: ChildProcess;
  private browser?: Browser;
  private faults: string[] = [];

  async start(): Promise<void> {
    [this.browser] = await Promise.all([
      chromium.launch({ executablePath: findChromium(), args: CHROMIUM_OPTIONS }),
      this.startWithNoBrowser(),
    ]);
  }

  async startWithNoBrowser(): Promise<void> {
    this.data = mkdtempSync(join(tmpdir(), "adjutant-web-"));
    await this.startServer();
    this.ownerToken = readFileSync(join(this.data, "owner.token"), "utf8").trim();
  }

  /** Starts it on a free port, or again on the one it had. */
  async startServer(...options: string[]): Promise<void> {
    const port = this.address ? new URL(this.address).port : "0";
    const server = spawn(PROGRAM, ["serve", "--data", this.data, "--port", port, ...options]);
    this.server = server;
    this.address = await new Promise((resolve, reject) => {
      let output = "";
      const read = (chunk: Buffer): void => {
        output += chunk.toString();
        const address = /(http:\/\/[\w.]+:\d+)\D/.exec(output)?.[1];
        if (address) resolve(address);
      };
      server.stdout.on("data", read);
      server.stderr.on("data", read);
      server.on("error", reject);
      server.on("exit", () => reject(new Error(`the server stopped: ${output}`)));
    });
  }

  /** While it is full, no file of the server's can grow. That needs no privilege. */
  setDiskFull(full: boolean): void {
    execFileSync("prlimit", [`--pid=${this.server?.pid}`, `--fsize=${full ? 0 : "unlimited"}:`]);
  }

  async killServer(): Promise<void> {
    const { server } = this;
    this.server = undefined;
    if (server?.exitCode !== null || !server.kill("SIGKILL")) return;
    await once(server, "exit");
  }

  async stop(): Promise<void> {
    await Promise.all([this.browser?.close(), this.killServer()]);
    rmSync(this.data, { recursive: true, force: true });
  }

  /** A GET, or a POST if there is a body, by default as the owner. Text is sent as notation. */
  async api<T>(route: string, body?: unknown, token = this.ownerToken): Promise<T> {
    await this.entriesSent();
    const text = typeof body === "string";
    const response = await fetch(`${this.address}/api/v1${route}`, {
      method: body === undefined ? "GET" : "POST",
      headers: {
        Authorization: `Bearer ${token}`,
        "Content-Type": text ? "text/plain" : "application/json",
      },
      body: text ? body : JSON.stringify(body),
    });
    const reply = await response.text();
    assert(response.ok, `${route}: ${reply}`);
    return (
      response.headers.get("Content-Type")?.includes("json") ? JSON.parse(reply) : reply
    ) as T;
  }

  /** Makes a game from notation, and gives its id. */
  async importGame(notation: string): Promise<string> {
    return (await this.api<{ id: string }>("/games", notation)).id;
  }

  async importExample(name: string): Promise<string> {
    return this.importGame(readFileSync(`examples/${name}.battle`, "utf8"));
  }

  /** Opens an address such as "#/club" on a device of its own. */
  open(fragment: string, visit: Visit = {}): Promise<Page> {
    return this.openAt(`${this.address}/${fragment}`, visit);
  }

  /** The same for a whole address, such as that of a file. */
  async openAt(address: string, visit: Visit = {}): Promise<Page> {
    const { screen = DESKTOP, token = this.ownerToken, theme = "light" } = visit;
    assert(this.browser);
    const context = await this.browser.newContext({
      viewport: screen,
      hasTouch: screen === PHONE,
      deviceScaleFactor: Number(process.env.ADJUTANT_SCALE ?? 1),
      colorScheme: theme,
      reducedMotion: "reduce",
      storageState: { cookies: [], origins: token ? [this.signedIn(token)] : [] },
    });
    context.setDefaultTimeout(TIMEOUT);
    await context.addInitScript(spaceTaps);
    if (process.env.ADJUTANT_BUNDLE) await substituteBundle(context, process.env.ADJUTANT_BUNDLE);

    const page = await context.newPage();
    this.watch(page, new URL(address).origin);
    await page.goto(address);
    return page;
  }

  async closePages(): Promise<void> {
    for (const context of this.browser?.contexts() ?? []) await context.close();
    assert.deepEqual(this.faults.splice(0), []);
  }

  /** A page shows an entry's result before the server has it, which a test must not overtake. */
  private async entriesSent(): Promise<void> {
    for (const page of this.browser?.contexts().flatMap((context) => context.pages()) ?? []) {
      const sending = page.locator("body:not(:has(.outbox[open])) .link-state", {
        hasText: /Live · \d+ to send/,
      });
      await sending.waitFor({ state: "detached" });
    }
  }

  private signedIn(token: string) {
    const stored = { name: "adjutant.token", value: JSON.stringify(token) };
    return { origin: this.address, localStorage: [stored] };
  }

  private watch(page: Page, origin: string): void {
    page.on("pageerror", (error) => this.faults.push(error.stack ?? error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) this.faults.push(message.text());
    });
    page.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith(origin)) this.faults.push(url);
    });
  }
}

/** One server and one browser for the file's tests. */
export function useClub(): Club {
  const club = new Club();
  before(() => club.start());
  afterEach(() => club.closePages());
  after(() => club.stop());
  return club;
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Two touches on one spot, 150 ms apart by the page's clock. The page may change between them. */
export async function doubleTap(target: Locator, between?: () => Promise<unknown>): Promise<void> {
  const page = target.page();
  await target.hover();
  const box = await target.boundingBox();
  assert(box);
  const spot = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const session = await page.context().newCDPSession(page);
  const first = Date.now() / 1000;
  const touch = async (timestamp: number): Promise<void> => {
    const send = (type: "touchStart" | "touchEnd", touchPoints: (typeof spot)[]) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
    await Promise.all([send("touchStart", [spot]), send("touchEnd", [])]);
  };
  await touch(first);
  await between?.();
  await page.evaluate(() => Object.assign(window, { hurried: true }));
  await touch(first + 0.15);
  await page.evaluate(() => Reflect.deleteProperty(window, "hurried"));
}

/** Saves a picture of the page, if ADJUTANT_SCREENSHOTS names a folder for it. */
export async function screenshot(page: Page, name: string): Promise<void> {
  const folder = process.env.ADJUTANT_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}

async function seriousFindings(page: Page, rules?: string[]): Promise<string[]> {
  const violations = await page.evaluate(async (runOnly) => {
    const checker = (window as unknown as { axe: typeof axe }).axe;
    const options: axe.RunOptions = { resultTypes: ["violations"], preload: false };
    return (await checker.run(runOnly ? { ...options, runOnly } : options)).violations;
  }, rules);
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary ?? ""}`),
    );
}

async function showIn(page: Page, theme: "light" | "dark"): Promise<void> {
  await page.emulateMedia({ colorScheme: theme });
  await page.locator(`html[data-theme=${theme}]`).waitFor();
}

/** No serious axe-core finding in either theme, and nothing sticks out sideways. */
export async function expectAccessible(page: Page): Promise<void> {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  await showIn(page, "dark");
  assert.deepEqual(await seriousFindings(page, ["color-contrast"]), []);
  await showIn(page, "light");
  assert.deepEqual(await seriousFindings(page), []);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert(overflow <= 0, `the page is ${overflow} pixels too wide`);
}
