// ESLint runs at the root of the repository, so that it reaches the grammars and the tests. Paths start there.

import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const treeSitterWords = "alias choice field grammar optional prec repeat repeat1 seq token".split(" ");

/** The workspaces that each must not import from. */
const OUT_OF_REACH = { core: "ui|vscode|web", ui: "vscode|web", vscode: "web", web: "vscode" };

function importRules([workspace, others]) {
  const patterns = [
    { regex: `^(\\.\\./)+(editors/)?(${others})/`, message: "Share it through editors/ui or editors/core." },
  ];
  return { files: [`editors/${workspace}/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
}

export default defineConfig(
  globalIgnores(["**/target/", "editors/*/dist/", "editors/core/src/protocol.ts"]),
  js.configs.recommended,
  { files: ["**/*.{js,mjs,cjs}"], languageOptions: { globals: globals.node } },
  {
    files: ["grammars/**"],
    languageOptions: { globals: Object.fromEntries(treeSitterWords.map((word) => [word, "readonly"])) },
  },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  Object.entries(OUT_OF_REACH).map(importRules),
);
