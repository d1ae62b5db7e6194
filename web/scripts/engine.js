// Makes the engine's worker as one script: node scripts/engine.js FOLDER SCRIPT
//
// FOLDER has module.js and module.wasm, from Emscripten. The WebAssembly goes inside the script,
// gzipped, so that a page which is saved as one file can hold it as text.
import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

const web = dirname(dirname(fileURLToPath(import.meta.url)));
const [folder, script] = process.argv.slice(2).map((path) => resolve(path));

const built = {
  "engine:module": { contents: readFileSync(join(folder, "module.js")), loader: "js" },
  "engine:wasm": {
    contents: gzipSync(readFileSync(join(folder, "module.wasm")), { level: 9 }),
    loader: "binary",
  },
};

await build({
  absWorkingDir: web,
  entryPoints: ["src/engine/worker.ts"],
  outfile: script,
  bundle: true,
  minify: true,
  target: "es2022",
  legalComments: "none",
  logLevel: "warning",
  plugins: [
    {
      name: "built",
      setup(esbuild) {
        esbuild.onResolve({ filter: /^engine:/ }, ({ path }) => ({ path, namespace: "built" }));
        esbuild.onLoad({ filter: /./, namespace: "built" }, ({ path }) => built[path]);
      },
    },
  ],
});
