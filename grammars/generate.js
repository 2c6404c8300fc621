// Writes the parsers and VS Code's grammars and indentation rules. Needs `tree-sitter` 0.26 on PATH.

import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { languageConfigurations } from "./indentation.js";
import { textMateGrammars } from "./textmate.js";

function writeJson(name, value) {
  writeFileSync(join(import.meta.dirname, "textmate", name), `${JSON.stringify(value, null, 2)}\n`);
}

for (const [language, configuration] of Object.entries(languageConfigurations)) {
  writeJson(`${language}.language-configuration.json`, configuration);
}

for (const [language, grammar] of Object.entries(textMateGrammars)) {
  writeJson(`${language}.tmLanguage.json`, grammar);

  // ABI 14 also loads in Helix and Neovim releases from before 2025.
  const cwd = join(import.meta.dirname, `tree-sitter-${language}`);
  execFileSync("tree-sitter", ["generate", "--abi", "14"], { cwd, stdio: "inherit" });
  // Git cannot just ignore these: `cargo package` reaches them through a link, and calls the tree dirty.
  for (const unused of ["node-types.json", "tree_sitter/alloc.h", "tree_sitter/array.h"])
    rmSync(join(cwd, "src", unused));
}
