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
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, afterEach, before } from "node:test";

import axe from "axe-core";
import { type Browser, type BrowserContext, chromium, type Page } from "playwright-core";

export const PHONE = { width: 360, height: 740 };
export const DESKTOP = { width: 1360, height: 860 };

/** Long, because a loaded machine is slow. Only a failing test waits this long. */
const PATIENCE = Number(process.env.ADJUTANT_PATIENCE ?? 45_000);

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
  await context.route(/\/app\.(js|css)$/, async (route) => {
    const name = new URL(route.request().url()).pathname;
    await route.fulfill({ path: join(folder, name) });
  });
}

export class Club {
  address = "";
  ownerToken = "";
  private data = "";
  private server?: ChildProcess;
  private browser?: Browser;
  private faults: string[] = [];

  async start(): Promise<void> {
    this.data = mkdtempSync(join(tmpdir(), "adjutant-web-"));
    [this.browser] = await Promise.all([
      chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] }),
      this.startServer(),
    ]);
    this.ownerToken = readFileSync(join(this.data, "owner.token"), "utf8").trim();
  }

  /** Starts it on a free port, or again on the one it had. */
  async startServer(): Promise<void> {
    const program = process.env.ADJUTANT_PROGRAM ?? "build/adjutant";
    const port = this.address ? new URL(this.address).port : "0";
    const server = spawn(program, ["serve", "--data", this.data, "--port", port]);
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

  /** Calls the API as the owner: a GET, or a POST if there is a body. Text is sent as notation. */
  async api<T>(route: string, body?: unknown): Promise<T> {
    const text = typeof body === "string";
    const response = await fetch(`${this.address}/api/v1${route}`, {
      method: body === undefined ? "GET" : "POST",
      headers: {
        Authorization: `Bearer ${this.ownerToken}`,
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
  async open(fragment: string, visit: Visit = {}): Promise<Page> {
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
    context.setDefaultTimeout(PATIENCE);
    if (process.env.ADJUTANT_BUNDLE) await substituteBundle(context, process.env.ADJUTANT_BUNDLE);

    const page = await context.newPage();
    this.watch(page);
    await page.goto(`${this.address}/${fragment}`);
    return page;
  }

  async closePages(): Promise<void> {
    for (const context of this.browser?.contexts() ?? []) await context.close();
    assert.deepEqual(this.faults.splice(0), []);
  }

  private signedIn(token: string) {
    const stored = { name: "adjutant.token", value: JSON.stringify(token) };
    return { origin: this.address, localStorage: [stored] };
  }

  private watch(page: Page): void {
    page.on("pageerror", (error) => this.faults.push(error.stack ?? error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) this.faults.push(message.text());
    });
    page.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith(this.address)) this.faults.push(url);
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
