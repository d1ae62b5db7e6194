// Bundles the web app: node scripts/bundle.js [FOLDER [SOURCE]]
//
// FOLDER (dist/ by default) gets the files to serve. SOURCE, if given, gets them again as the C++
// that embeds them in the program.
import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const web = dirname(dirname(fileURLToPath(import.meta.url)));
const MEDIA_TYPES = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".woff2": "font/woff2",
};

async function bundle(folder) {
  rmSync(folder, { recursive: true, force: true });
  await build({
    absWorkingDir: web,
    entryPoints: { app: "src/main.tsx" },
    outdir: folder,
    bundle: true,
    minify: true,
    target: ["chrome100", "firefox100", "safari15.4"],
    loader: { ".woff2": "file" },
    assetNames: "[name]",
    legalComments: "none",
    logLevel: "warning",
  });
  for (const name of ["index.html", "icon.svg"]) {
    copyFileSync(join(web, "src", name), join(folder, name));
  }
  writeFileSync(join(folder, "licences.txt"), licences());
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
  return notices.join(`\n${"-".repeat(80)}\n\n`);
}

function stringView(bytes) {
  const escaped = Array.from(bytes, (byte) => `\\${byte.toString(8)}`).join("");
  return `{"${escaped}", ${bytes.length}}`;
}

function embedded(folder, name) {
  const bytes = readFileSync(join(folder, name));
  const type = MEDIA_TYPES[extname(name)];
  const digest = createHash("sha256").update(bytes).digest("hex").slice(0, 32);
  return `  {"${name}", "${type}", "${digest}", ${stringView(bytes)}},`;
}

function embed(folder, source) {
  const files = readdirSync(folder).map((name) => embedded(folder, name));
  const lines = [
    "// Made by web/scripts/bundle.js.",
    '#include "web/files.h"',
    "namespace adjutant::web {",
    "constexpr File kFiles[] = {",
    ...files,
    "};",
    "std::span<const File> files() { return kFiles; }",
    "}",
  ];
  writeFileSync(source, `${lines.join("\n")}\n`);
}

const [folder = join(web, "dist"), source] = process.argv.slice(2);
await bundle(resolve(folder));
if (source) embed(resolve(folder), source);
