// Bundles the web app: node scripts/bundle.js [FOLDER [SOURCE]]
//
// FOLDER (dist/ by default) gets the files to serve. SOURCE, if given, gets them again as the C++
// that embeds them in the program. ADJUTANT_ENGINE names the engine.js to include, which is the
// release build's unless it is set.
import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

import browserslistToEsbuild from "browserslist-to-esbuild";
import { build } from "esbuild";

import { bundleStandalone } from "./standalone.js";

const web = dirname(dirname(fileURLToPath(import.meta.url)));
const engine = process.env.ADJUTANT_ENGINE ?? join(web, "../build/engine/engine.js");
const MEDIA_TYPES = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".webmanifest": "application/manifest+json",
  ".woff2": "font/woff2",
};

const STANDALONE = "standalone";

async function bundle(folder) {
  rmSync(folder, { recursive: true, force: true });
  const options = {
    absWorkingDir: web,
    bundle: true,
    minify: true,
    target: browserslistToEsbuild(undefined, { path: web }),
    legalComments: "none",
    logLevel: "warning",
  };
  await build({
    ...options,
    entryPoints: { app: "src/main.tsx", join: "src/join.tsx" },
    outdir: folder,
    // The masthead is drawn afresh on each screen, perhaps with no connection.
    loader: { ".woff2": "file", ".svg": "dataurl" },
    assetNames: "[name]",
  });
  for (const name of ["index.html", "join.html", "icon.svg"]) {
    copyFileSync(join(web, "src", name), join(folder, name));
  }
  const texts = { engine: readFileSync(engine, "utf8"), licences: licences() };
  writeFileSync(join(folder, "engine.js"), texts.engine);
  writeFileSync(join(folder, "licences.txt"), texts.licences);
  await bundleStandalone(join(folder, STANDALONE), options, texts);
}

// The licence of each package that is shipped in the bundle.
function licences() {
  const { dependencies } = JSON.parse(readFileSync(join(web, "package.json"), "utf8"));
  const notices = Object.entries(dependencies).map(([name, version]) => {
    const folder = join(web, "node_modules", name);
    const file = readdirSync(folder).find((entry) => /^licen[sc]e/i.test(entry));
    const { license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const text = file ? readFileSync(join(folder, file), "utf8") : `${license} licence. ${author}`;
    return `${name} ${version}\n\n${text.trim()}\n`;
  });
  notices.push(readFileSync(join(web, "../engine/browser/licences.txt"), "utf8"));
  return notices.join(`\n${"-".repeat(80)}\n\n`);
}

function stringView(bytes) {
  const octal = (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`;
  const escaped = bytes.toString("latin1").replace(/[^ -~]|["?\\]/g, octal);
  return `{"${escaped}", ${bytes.length}}`;
}

function embedded(folder, name) {
  const bytes = readFileSync(join(folder, name));
  const type = MEDIA_TYPES[extname(name)];
  const digest = createHash("sha256").update(bytes).digest("hex").slice(0, 32);
  return `  {"${name}", "${type}", "${digest}", ${stringView(bytes)}},`;
}

// Defines the function `name` of web/files.h.
function table(name, folder) {
  const files = readdirSync(folder).filter((entry) => entry !== STANDALONE);
  return [
    `std::span<const File> ${name}() {`,
    "static constexpr File kFiles[] = {",
    ...files.map((file) => embedded(folder, file)),
    "};",
    "return kFiles;",
    "}",
  ];
}

function embed(folder, source) {
  const lines = [
    "// Made by web/scripts/bundle.js.",
    '#include "web/files.h"',
    "namespace adjutant::web {",
    ...table("files", folder),
    ...table("standalone_files", join(folder, STANDALONE)),
    "}",
  ];
  writeFileSync(source, `${lines.join("\n")}\n`);
}

const [folder = join(web, "dist"), source] = process.argv.slice(2);
await bundle(resolve(folder));
if (source) embed(resolve(folder), source);
