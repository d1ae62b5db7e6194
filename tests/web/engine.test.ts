// The engine as WebAssembly: under Node beside the server, and in a page's worker.
import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import type { Page as Tab } from "playwright-core";

import type { Change, Game, Page, State } from "../../web/src/api/types";
import { type Ask, clientScript, generated, runEngine } from "./engine";
import { useClub } from "./harness";

const MAX_COMPRESSED_BYTES = 1_500_000;
const TUTORIAL = readFileSync("examples/fife-and-drum-tutorial.battle", "utf8");
/** These differ from one import to the next. */
const VOLATILE = ["time", "receipt", "created"];

const club = useClub();
// Node.js 18 has no such global.
if (!("crypto" in globalThis)) Object.assign(globalThis, { crypto: webcrypto });

async function engineScript(): Promise<string> {
  return (await fetch(`${club.address}/engine.js`)).text();
}

/** The two builds' libraries of mathematics may differ in the last digits of a probability. */
function comparable(text: string): unknown {
  return JSON.parse(text, (name, value: unknown) => {
    if (VOLATILE.includes(name)) return undefined;
    return typeof value === "number" && !Number.isInteger(value) ? value.toPrecision(9) : value;
  });
}

async function askServer(route: string, body?: string | Uint8Array): Promise<ReturnType<Ask>> {
  const response = await fetch(`${club.address}/api/v1${route}`, {
    method: body === undefined ? "GET" : "POST",
    headers: { Authorization: `Bearer ${club.ownerToken}` },
    body,
  });
  return { status: response.status, text: await response.text() };
}

/** Imports the file into both, and gives a function that compares their replies about it. */
async function inBoth(ask: Ask, file: string | Uint8Array) {
  const opened = [await askServer("/games", file), ask("POST", "/api/v1/games", file)];
  for (const { status, text } of opened) assert.equal(status, 201, text);
  const [native, wasm] = opened.map(
    ({ text }) => `/games/${(JSON.parse(text) as Game).id}/branches/main`,
  );
  return async <T>(route: string, body?: object, status = 200): Promise<T> => {
    const sent = body && JSON.stringify(body);
    const wanted = await askServer(`${native ?? ""}${route}`, sent);
    const given = ask(body ? "POST" : "GET", `/api/v1${wasm ?? ""}${route}`, sent);
    assert.equal(wanted.status, status, `${route}: ${wanted.text}`);
    assert.deepEqual(comparable(given.text), comparable(wanted.text), route);
    return JSON.parse(given.text) as T;
  };
}

test("the engine is at most 1.5 MB compressed, and a browser may keep it", async () => {
  const response = await fetch(`${club.address}/engine.js`);
  const script = await response.text();
  const size = gzipSync(script).length;
  assert(size <= MAX_COMPRESSED_BYTES, `it is ${size} bytes`);
  assert.equal(response.headers.get("Content-Encoding"), "gzip");
  assert.doesNotMatch(script, /<\/script|<!--/i);

  const headers = { "If-None-Match": response.headers.get("ETag") ?? "" };
  assert.equal((await fetch(`${club.address}/engine.js`, { headers })).status, 304);
});

test("every system's conformance battles come out the same natively and in WebAssembly", async () => {
  const ask = await runEngine(await engineScript());
  const systems = await club.api<Page<{ id: string }>>("/systems");
  assert.deepEqual(JSON.parse(ask("GET", "/api/v1/systems").text), systems);
  for (const { id: name } of systems.items) {
    const description = JSON.parse(ask("GET", `/api/v1/systems/${name}`).text) as unknown;
    assert.deepEqual(description, await club.api(`/systems/${name}`));
    for (const seed of [1, 2, 3]) {
      const expectSame = await inBoth(ask, generated(name, seed, 8, 8));
      const { turn } = await expectSame<State>("/state");
      await expectSame("/timeline?limit=1000");
      if (seed > 1) continue;
      for (let earlier = 0; earlier < turn; earlier++) await expectSame(`/state?turn=${earlier}`);
      await expectSame("/offers");
      await expectSame("/luck");
    }
  }
});

test("the examples, their odds and a what-if with simulated dice come out the same", async () => {
  const ask = await runEngine(await engineScript());
  for (const name of readdirSync("examples").filter((file) => file.endsWith(".battle"))) {
    const expectSame = await inBoth(ask, readFileSync(`examples/${name}`));
    await expectSame("/state");
  }
  const expectSame = await inBoth(ask, TUTORIAL);
  await expectSame("/actions/a11/odds");
  await expectSame("/whatif", { at: "a11", set: { "rule.dice": 12 } });
  await expectSame("/whatif", { at: "a11", set: { "rule.dice": 12 }, simulate: true, seed: 7 });
});

test("names, and files in other encodings, are read as the server reads them", async () => {
  const ask = await runEngine(await engineScript());
  const expectSame = await inBoth(ask, TUTORIAL);
  const unit = (id: string) => ({ do: "unit", id, side: "british", type: "regulars", figures: 8 });
  for (const id of ["je\u0301ger", "стрельцы", "足軽", "\u{20BB7}", "٣٣", "1\u20132", "Ｋｇｌ"]) {
    await expectSame("/actions?state", unit(id), 201);
  }
  for (const id of ["j\u00E9ger", "a\u00A0b", "a\u{1F941}", "x²"]) {
    await expectSame("/actions", unit(id), 422);
  }

  const notation = 'game system=free-play\nside id=a name="Jäger € Œuvre"\n';
  const windows = notation.replace("€", "\x80").replace("Œ", "\x8C");
  const utf16 = Buffer.from(`\uFEFF${notation}`, "utf16le");
  for (const file of [Buffer.from(windows, "latin1"), utf16, Buffer.from(utf16).swap16()]) {
    const { sides } = await (await inBoth(ask, file))<State>("/state");
    assert.equal(sides[0]?.name, "Jäger € Œuvre");
  }
});

test("the first screen does not wait for the engine, which can be tried again", async () => {
  const game = await club.importGame(TUTORIAL);
  const page = await club.open("icon.svg");
  await page.context().route("**/engine.js", () => undefined);
  await page.goto(`${club.address}/#/games/${game}/main/table`);
  await page.getByText("1st Maryland").first().waitFor();

  await page.context().route("**/engine.js", (route) => route.abort(), { times: 1 });
  await page.goto(`${club.address}/?again`);
  await page.evaluate(clientScript());
  await assert.rejects(
    page.evaluate(() => adjutant.engine.start()),
    /could not be loaded/,
  );
  await page.context().unrouteAll({ behavior: "ignoreErrors" });
  await page.evaluate(() => adjutant.engine.start());
});

test("under the server's policy, a worker tries entries on a copy and drops them", async () => {
  const game = await club.importGame(TUTORIAL);
  const page = await club.open("");
  await page.evaluate(clientScript());
  const turns = await page.evaluate(async (id) => {
    const { engine, get, write, readGameLogs, branchPath } = adjutant;
    const base = branchPath(id, "main");
    const turn = async (via: "server" | "engine") =>
      (await get<State>(`${base}/state`, { via })).turn;
    // Nothing is awaited between these, so they must keep their order by themselves.
    const logs = await readGameLogs(id, {}, { query: { limit: 10 } });
    void engine.load(logs);
    void write(`${base}/actions`, { do: "turn" }, { via: "engine" });
    const tried = [await turn("engine"), await turn("server")];
    await engine.rewind(id);
    return [...tried, await turn("engine")];
  }, game);
  assert.deepEqual(turns, [3, 2, 2]);
});

async function withClient(page: Tab, address: string): Promise<void> {
  await page.goto(address);
  await page.evaluate(clientScript());
}

test("a page saved as one file runs the engine that it holds", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "adjutant-engine-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "saved.html");
  writeFileSync(
    file,
    `<script type="text/plain" id="engine-script">${await engineScript()}</script>`,
  );

  const page = await club.open("icon.svg");
  await withClient(page, pathToFileURL(file).href);
  const change = await page.evaluate(async (notation) => {
    adjutant.backend.local = adjutant.engine.fetch;
    const { id } = await adjutant.post<Game>("/games", new Blob([notation]));
    return adjutant.post<Change>(`/games/${id}/branches/main/actions`, { do: "turn" });
  }, TUTORIAL);
  assert.equal(change.action.turn, 3);
});

test("a reply that stalls after its headers is given up", async (context) => {
  const server = createServer((request, response) => {
    response.writeHead(200, { "Content-Type": "text/html" });
    if (request.url?.startsWith("/api/")) response.write("{");
    else response.end();
  }).listen(0, "127.0.0.1");
  context.after(() => {
    server.closeAllConnections();
    server.close();
  });
  await once(server, "listening");

  // The harness watches only the page that it opens, and this one is on another port.
  const page = await (await club.open("icon.svg")).context().newPage();
  await withClient(page, `http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await assert.rejects(
    page.evaluate(() => adjutant.get("/health", { timeout: 1000 })),
    /cannot be reached/,
  );
});
