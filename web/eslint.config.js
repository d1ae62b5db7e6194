// Run from the project's root, so that it reaches tests/web too: see scripts/lint.
import { fileURLToPath } from "node:url";

import js from "@eslint/js";
import tscompat from "@koddsson/eslint-plugin-tscompat";
import browserslist from "browserslist";
import compat from "eslint-plugin-compat";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const browsers = browserslist.loadConfig({ path: fileURLToPath(import.meta.url) });

// One plugin knows globals and their static members; the other finds methods by their types.
const supportedBrowsers = {
  files: ["**/src/**/*.ts", "**/src/**/*.tsx"],
  plugins: { compat, tscompat },
  rules: { "compat/compat": "error", "tscompat/tscompat": ["error", { browserslist: browsers }] },
};

const strict = {
  files: ["**/*.ts", "**/*.tsx"],
  extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    eqeqeq: "error",
    "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    "@typescript-eslint/prefer-nullish-coalescing": [
      "error",
      { ignorePrimitives: { string: true, boolean: true } },
    ],
    "@typescript-eslint/no-floating-promises": [
      "error",
      {
        allowForKnownSafeCalls: [
          { from: "package", package: "node:test", name: ["test", "describe", "it"] },
        ],
      },
    ],
    "no-restricted-syntax": [
      "error",
      {
        selector: "[name=/^(dangerouslySetInnerHTML|innerHTML|outerHTML|insertAdjacentHTML)$/]",
        message: "Users' text must stay text.",
      },
    ],
  },
};

export default defineConfig(
  { ignores: ["**/dist/", "web/generated/"] },
  js.configs.recommended,
  strict,
  supportedBrowsers,
);
