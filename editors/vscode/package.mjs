// Builds a .vsix with the corelab binary and the WebAssembly module inside. See README.md for the options.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { getLicenseFileText } from "generate-license-file";

import { buildCore, cargoBuild } from "../core/build.js";

const { values: options } = parseArgs({
  options: {
    binary: { type: "string" },
    "no-binary": { type: "boolean" },
    target: { type: "string", default: `${process.platform}-${process.arch}` },
    notices: { type: "string", multiple: true, default: [] },
    out: { type: "string" },
  },
});

const here = import.meta.dirname;
const repository = join(here, "../..");
const dist = join(here, "dist");
/** npm runs a script in its package's folder, not where the user typed the command. */
const fromUser = (path) => resolve(process.env.INIT_CWD ?? ".", path);
const read = (...path) => readFileSync(join(...path), "utf8");

rmSync(dist, { recursive: true, force: true });
const bundle = { absWorkingDir: here, bundle: true, minify: true, target: "es2022" };
const host = { ...bundle, outdir: "dist", format: "cjs", external: ["vscode"] };
await build({ ...host, entryPoints: ["src/desktop.ts"], platform: "node" });
await build({ ...host, entryPoints: ["src/browser.ts"], platform: "browser" });
await build({
  ...bundle,
  outdir: "dist",
  entryPoints: ["webview/view.ts", "webview/report.ts", "webview/glossary.ts", "webview/lesson.ts", "webview/page.css"],
});
const core = await buildCore();
for (const file of ["corelab.wasm", "worker.js"]) cpSync(join(core, file), join(dist, file));
cpSync(join(repository, "grammars/textmate"), join(dist, "syntaxes"), { recursive: true });

const { name, version } = JSON.parse(read(here, "package.json"));
const choice = "corelab is under the MIT licence or the Apache License 2.0, as you choose. Both follow.\n";
const licences = [choice, read(repository, "LICENSE-MIT"), read(repository, "LICENSE-APACHE")];
writeFileSync(join(here, "LICENSE.txt"), licences.join("\n\n"));
const notices = [
  await getLicenseFileText(join(here, "../package.json"), { exclude: [`${name}@${version}`, "/^corelab-/"] }),
];
notices.push(...options.notices.map((file) => read(fromUser(file))));
writeFileSync(join(dist, "THIRD-PARTY-NOTICES.txt"), notices.join("\n\n"));

const target = options["no-binary"] ? undefined : options.target;
if (target) {
  const binary = options.binary ? fromUser(options.binary) : cargoBuild("--release", "--package=corelab");
  cpSync(binary, join(dist, target.startsWith("win32") ? "corelab.exe" : "corelab"), { dereference: true });
}

await createVSIX({
  cwd: here,
  packagePath: fromUser(options.out ?? `corelab-${version}-${target ?? "no-binary"}.vsix`),
  target,
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
