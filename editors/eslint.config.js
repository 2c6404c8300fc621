// ESLint runs at the root of the repository, so that it reaches the grammars and the tests. Paths start there.

import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const treeSitterWords = "alias choice field grammar optional prec repeat repeat1 seq token".split(" ");

export default defineConfig(
  globalIgnores(["**/target/", "editors/*/dist/"]),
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
);
