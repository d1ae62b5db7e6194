// How long a step through the review takes to paint, in a long battle and a short one.
//
//   cd web && node scripts/test.js review.benchmark
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import type { State } from "../../web/src/api/types";
import { useClub } from "./harness";

const STEPS = 200;
/** Between steps, in milliseconds: a reader tapping a key quickly. */
const PAUSE = 120;

const club = useClub();

/** The first `actions` actions of a generated battle. */
function battle(actions: number): string {
  const program = process.env.ADJUTANT_PROGRAM ?? "build/adjutant";
  const options = ["--seed", "1", "--units", "24", "--turns", "140"];
  const text = execFileSync(program, ["generate", "fife-and-drum", ...options], {
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
  const lines = text.split("\n").filter((line) => /^[a-z]/.test(line));
  assert(lines.length > actions, `only ${lines.length} actions were generated`);
  return lines.slice(0, actions + 1).join("\n");
}

/** Runs in the page: from each key press until the frame that shows its result has been drawn. */
async function timeSteps({ steps, pause }: { steps: number; pause: number }): Promise<number[]> {
  const shown = () => document.querySelector<HTMLElement>(".review")?.dataset.at;
  const times: number[] = [];
  while (times.length < steps) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const before = shown();
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    do await new Promise(requestAnimationFrame);
    while (shown() === before);
    await new Promise((resolve) => setTimeout(resolve));
    times.push(performance.now() - start);
  }
  return times.sort((one, other) => one - other);
}

for (const actions of [500, 10_000]) {
  test(`steps through ${actions} actions`, async () => {
    const game = await club.importGame(battle(actions));
    const { last } = await club.api<State>(`/games/${game}/branches/main/state`);
    const page = await club.open(`#/games/${game}/main/review?at=a${actions - STEPS - 1}`);
    await page.locator(".u-over").first().waitFor();
    // The page's own processor time, which other work on the machine does not stretch.
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    const times = await page.evaluate(timeSteps, { steps: STEPS, pause: PAUSE });
    const { metrics } = await devtools.send("Performance.getMetrics");
    const busy = 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
    const at = (share: number) => `${times[Math.ceil(share * STEPS) - 1]?.toFixed(1) ?? ""} ms`;
    console.log(`to ${last}: median ${at(0.5)}, 95th percentile ${at(0.95)}, worst ${at(1)}`);
    console.log(`processor time of the page: ${(busy / STEPS).toFixed(1)} ms a step`);
  });
}
