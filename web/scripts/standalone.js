// Bundles the parts of the app that needs no server. api/app/pages.cpp puts them together: it
// fills the slots that are left in page.html, so that the program holds the engine only once.
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { build } from "esbuild";

const sha256 = (content, encoding) => createHash("sha256").update(content).digest(encoding);

function checked(name, text) {
  if (/<\/(script|style)|<!--/i.test(text)) throw new Error(`${name} cannot be put in a page`);
  return text;
}

// The page runs only its own script, and can reach no host.
function policy(script, style) {
  return [
    "default-src 'none'",
    `script-src 'sha256-${sha256(script, "base64")}' 'wasm-unsafe-eval'`,
    `style-src 'sha256-${sha256(style, "base64")}'`,
    "font-src data:",
    "img-src 'self' data: blob:",
    "worker-src 'self' blob:",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

async function page(source, options, licences) {
  const { outputFiles } = await build({
    ...options,
    entryPoints: [join(source, "main.tsx")],
    outdir: "unwritten",
    write: false,
    loader: { ".woff2": "dataurl", ".svg": "dataurl" },
  });
  const output = (ending) =>
    checked(ending, outputFiles.find(({ path }) => path.endsWith(ending)).text);
  const [script, style] = [output(".js"), output(".css")];
  const slots = {
    policy: policy(script, style),
    icon: `data:image/svg+xml;base64,${readFileSync(join(source, "../icon.svg"), "base64")}`,
    style: `<style data-part>${style}</style>`,
    script: `<script data-part>${script}</script>`,
    licences: `<script data-part type="text/plain" id="licences">\n${checked("licences", licences)}</script>`,
  };
  const template = readFileSync(join(source, "page.html"), "utf8");
  return template.replace(/<!--(\w+)-->/g, (slot, name) => slots[name] ?? slot);
}

// `options` are esbuild's. `engine` and `licences` are texts.
export async function bundleStandalone(folder, options, { engine, licences }) {
  const source = join(options.absWorkingDir, "src", "standalone");
  cpSync(join(source, "hosted"), folder, { recursive: true });
  const hosted = readdirSync(folder);
  writeFileSync(join(folder, "page.html"), await page(source, options, licences));

  const version = createHash("sha256").update(checked("the engine", engine));
  for (const name of readdirSync(folder)) version.update(readFileSync(join(folder, name)));
  await build({
    ...options,
    entryPoints: [join(source, "service_worker.js")],
    outfile: join(folder, "service-worker.js"),
    define: {
      VERSION: JSON.stringify(version.digest("hex").slice(0, 16)),
      FILES: JSON.stringify(["index.html", ...hosted]),
    },
  });
}
