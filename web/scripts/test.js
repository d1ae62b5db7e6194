// Runs browser tests: node scripts/test.js [NAME...], where NAME is that of tests/web/NAME.test.ts.
// NAME.benchmark runs tests/web/NAME.benchmark.ts, which is otherwise left out.
// docs/development.md lists the settings that they read.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const SUFFIX = ".test.ts";
const web = dirname(dirname(fileURLToPath(import.meta.url)));
const root = dirname(web);
const tests = join(root, "tests", "web");

async function passes(name) {
  // Compiled to a place from which Node finds the packages.
  const outfile = join(web, "node_modules", ".cache", "tests", `${name}.mjs`);
  await build({
    entryPoints: [join(tests, name.endsWith(".benchmark") ? `${name}.ts` : name + SUFFIX)],
    outfile,
    bundle: true,
    packages: "external",
    tsconfig: join(web, "tsconfig.json"),
    platform: "node",
    format: "esm",
    sourcemap: "inline",
  });
  const run = spawnSync(process.execPath, ["--enable-source-maps", outfile], {
    cwd: root,
    stdio: "inherit",
  });
  return run.status === 0;
}

const named = process.argv.slice(2);
const all = readdirSync(tests)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
for (const name of named.length > 0 ? named : all) {
  if (!(await passes(name))) process.exitCode = 1;
}
