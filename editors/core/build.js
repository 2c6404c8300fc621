// Builds dist/corelab.wasm and dist/worker.js. README.md says what it needs.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

import { build } from "esbuild";

const here = import.meta.dirname;

/** Returns the path of the last thing that it made. */
export function cargoBuild(...flags) {
  const command = ["build", "--locked", ...flags, "--message-format=json-render-diagnostics"];
  const options = { cwd: join(here, "../.."), stdio: ["ignore", "pipe", "inherit"], maxBuffer: 64 << 20 };
  const lines = execFileSync("cargo", command, options).toString().trim().split("\n");
  const artifact = lines.map((line) => JSON.parse(line)).findLast(({ reason }) => reason === "compiler-artifact");
  return artifact.executable ?? artifact.filenames[0];
}

/** Returns the folder that holds the two files. $CORELAB_CORE names one that is already built. */
export async function buildCore() {
  if (process.env.CORELAB_CORE) return resolve(process.env.CORELAB_CORE);
  const module = cargoBuild("--package=corelab-wasm", "--profile=wasm", "--target=wasm32-unknown-unknown");
  const bindings = join(dirname(module), "bindings");
  const [bound, dist] = [join(bindings, "corelab_bg.wasm"), join(here, "dist")];
  const bindgen = cargoBuild("--package=corelab-bindgen", "--features=generator");
  if (!existsSync(bound) || [module, bindgen].some((input) => statSync(bound).mtimeMs < statSync(input).mtimeMs)) {
    execFileSync(bindgen, [module, bindings]);
  }
  cpSync(bound, join(dist, "corelab.wasm"));
  await build({
    absWorkingDir: here,
    entryPoints: ["src/worker/main.ts"],
    outfile: join(dist, "worker.js"),
    alias: { "corelab-wasm": join(bindings, "corelab.js") },
    bundle: true,
    minify: true,
    target: "es2022",
  });
  return dist;
}

if (process.argv[1] === import.meta.filename) console.log(await buildCore());
