// How long the engine takes over a preview, with the processor slowed four times.
//
//   cd web && node scripts/test.js engine.benchmark
//
// Chromium does not slow a worker, so the engine is run on the page's own thread.
import assert from "node:assert/strict";
import { test } from "node:test";

import type { BranchLog, State } from "../../web/src/api/types";
import { type Ask, generated, runEngine } from "./engine";
import { useClub } from "./harness";

const PREVIEWS = 100;
const SLOWDOWN = 4;

declare const ask: Ask;

const club = useClub();

async function logsOf(base: string, after = 0): Promise<string[]> {
  const log = await club.api<BranchLog>(`${base}/log?after=${after}`);
  return [JSON.stringify(log), ...(log.more ? await logsOf(base, log.head) : [])];
}

/** Runs in the page: each request's time, until its reply has been parsed. */
function timed(requests: [string, string, string?][]): number[] {
  return requests.map(([method, target, body]) => {
    const start = performance.now();
    const { status, text } = ask(method, target, body);
    if (status >= 400) throw new Error(text);
    JSON.parse(text || "null");
    return performance.now() - start;
  });
}

for (const actions of [500, 5000]) {
  test(`previews a volley after about ${actions} actions`, async () => {
    const lines = generated("fife-and-drum", 1, 24, 80)
      .split("\n")
      .filter((line) => /^[a-z]/.test(line));
    const volley = lines.findIndex((line, index) => index > actions && line.startsWith("fire "));
    assert(volley > 0, `only ${lines.length} actions were generated`);
    const id = await club.importGame(lines.slice(0, volley + 1).join("\n"));
    const base = `/games/${id}/branches/main`;
    const { last } = await club.api<State>(`${base}/state`);
    const { fields } = await club.api<{ fields: object }>(`${base}/actions/${last}`);
    await club.api(`${base}/actions/${last}/retract`, {});

    const script = await (await fetch(`${club.address}/engine.js`)).text();
    const page = await club.open("icon.svg");
    await page.goto("about:blank");
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
    await page.evaluate(`window.run = ${runEngine.toString()}; undefined`);
    const start = await page.evaluate(async (text) => {
      const before = performance.now();
      const { run } = window as unknown as { run: typeof runEngine };
      Object.assign(window, { ask: await run(text) });
      return performance.now() - before;
    }, script);

    type Requests = Parameters<typeof timed>[0];
    const loading: Requests = (await logsOf(base)).map((log) => ["POST", "/engine/logs", log]);
    loading.push(["GET", `/api/v1${base}/state`]);
    const load = (await page.evaluate(timed, loading)).reduce((sum, time) => sum + time);
    const previews: Requests = Array.from({ length: PREVIEWS }, () => [
      "POST",
      `/api/v1${base}/actions?preview=true`,
      JSON.stringify(fields),
    ]);
    // The page's own processor time, which other work on the machine stretches less.
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    const times = await page.evaluate(timed, previews);
    const { metrics } = await devtools.send("Performance.getMetrics");
    const busy = 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN);
    const ms = (time = NaN) => `${time.toFixed(1)} ms`;
    console.log(`to ${last}: start ${ms(start)}, load ${ms(load)}, first ${ms(times[0])}`);
    times.sort((one, other) => one - other);
    const at = (share: number) => ms(times[Math.ceil(share * PREVIEWS) - 1]);
    console.log(`preview: median ${at(0.5)}, 95th percentile ${at(0.95)}, worst ${at(1)}`);
    console.log(`processor time of the page: ${ms(busy / PREVIEWS)} a preview`);
  });
}
