// Writes generated/openapi.d.ts: a TypeScript type for each schema of the OpenAPI document.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

import mergePatch from "json-merge-patch";
import openapiTS, { astToString } from "openapi-typescript";

const web = dirname(dirname(fileURLToPath(import.meta.url)));
const fragments = join(web, "..", "schemas", "openapi");

// The fragments are merged as the server merges them, in api/openapi.cpp.
const document = readdirSync(fragments)
  .filter((name) => name.endsWith(".json"))
  .sort()
  .map((name) => JSON.parse(readFileSync(join(fragments, name), "utf8")))
  .reduce((merged, fragment) => mergePatch.apply(merged, fragment), {});

const types = await openapiTS(document, {
  rootTypes: true,
  rootTypesNoSchemaPrefix: true,
  defaultNonNullable: false,
});
mkdirSync(join(web, "generated"), { recursive: true });
writeFileSync(join(web, "generated", "openapi.d.ts"), astToString(types));
