// Runs engine.js with no worker, and the page's client with no page.
import { execFileSync } from "node:child_process";

import { buildSync } from "esbuild";

import type * as client from "../../web/src/api/client";
import type { engine } from "../../web/src/engine/engine";
import type { EngineReply, WorkerMessage } from "../../web/src/engine/instance";
import type * as logs from "../../web/src/engine/logs";

export type Ask = (
  method: string,
  target: string,
  body?: string | Uint8Array,
) => { status: number; text: string };

/** Starts the engine on this thread. It uses nothing outside itself, so a page can run it too. */
export function runEngine(script: string): Promise<Ask> {
  return new Promise((resolve, reject) => {
    let listener: (event: { data: unknown }) => void;
    let reply: EngineReply;
    const ask: Ask = (method, target, given = "") => {
      const body = typeof given === "string" ? new TextEncoder().encode(given) : given;
      listener({ data: { method, target, headers: [], body } });
      return { status: reply.status, text: new TextDecoder().decode(reply.body) };
    };
    let started = false;
    const scope = {
      self: { location: { href: "" } },
      addEventListener: (_: string, given: typeof listener) => (listener = given),
      postMessage(message: WorkerMessage): void {
        if (message === "ready") resolve(ask);
        else if (!("failure" in message)) reply = message;
        else if (started) throw new Error(message.failure);
        else reject(new Error(message.failure));
        started = true;
      },
    };
    // eslint-disable-next-line @typescript-eslint/no-implied-eval -- it is a script, with no exports
    const run = new Function(...Object.keys(scope), script) as (...values: unknown[]) => void;
    run(...Object.values(scope));
  });
}

export function generated(system: string, seed: number, units: number, turns: number): string {
  const program = process.env.ADJUTANT_PROGRAM ?? "build/adjutant";
  const options = Object.entries({ seed, units, turns }).map(
    ([name, value]) => `--${name}=${value}`,
  );
  return execFileSync(program, ["generate", system, ...options], {
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
}

declare global {
  /** In a page that has run `clientScript`. */
  const adjutant: typeof client & typeof logs & { engine: typeof engine };
}

export function clientScript(): string {
  const modules = ["api/client", "engine/engine", "engine/logs"];
  const contents = modules.map((name) => `export * from "./${name}";`).join("\n");
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: "web/src" },
    bundle: true,
    write: false,
    globalName: "globalThis.adjutant",
  });
  return outputFiles[0]?.text ?? "";
}
