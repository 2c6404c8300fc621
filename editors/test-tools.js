// The npm packages that the tests use. Node looks for a package only above the file that imports it.

import { createRequire } from "node:module";

import { build } from "esbuild";

export { DebugClient } from "@vscode/debugadapter-testsupport";
export { chromium } from "playwright-core";
export { default as oniguruma } from "vscode-oniguruma";
export { default as textmate } from "vscode-textmate";

export const onigurumaWasm = createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm");

/** Imports a TypeScript module. */
export async function bundled(entry) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    format: "esm",
    platform: "node",
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}

/** The text of a style sheet, or of a script that puts a module's exports in `globalName`. */
export async function forBrowser(entry, globalName) {
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, write: false, globalName });
  return outputFiles[0].text;
}
