// Builds the playground as a folder of static files, and serves such a folder.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { build, context } from "esbuild";

import { buildCore } from "../core/build.js";

const here = import.meta.dirname;
const read = (...path) => readFileSync(join(...path), "utf8");

export const site = join(here, "dist");

/** `notices` is a file with the licences of the crates in the module. */
export async function buildSite({ notices } = {}) {
  const core = await buildCore();
  rmSync(site, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: here,
    outdir: site,
    bundle: true,
    minify: true,
    target: "es2022",
    entryPoints: { main: "src/main.ts", page: "styles/page.css" },
    format: "esm",
    loader: { ".red": "text" },
    metafile: true,
  });
  for (const file of ["corelab.wasm", "worker.js"]) cpSync(join(core, file), join(site, file));
  for (const file of ["index.html", "icon.svg"]) cpSync(join(here, file), join(site, file));
  writeFileSync(join(site, "licences.txt"), licences(Object.keys(metafile.inputs), notices));
}

function licences(inputs, notices) {
  const folders = new Set(inputs.flatMap((input) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  const ofPackage = (folder) => {
    const files = readdirSync(join(here, folder)).filter((file) => /^licen[cs]e/i.test(file));
    if (files.length === 0) throw new Error(`${folder} has no licence file`);
    return [folder.replace(/.*node_modules\//, ""), ...files.map((file) => read(here, folder, file))].join("\n\n");
  };
  return [
    "corelab is under the MIT licence or the Apache License 2.0, as you choose. Both follow, and then those of its parts.",
    read(here, "../../LICENSE-MIT"),
    read(here, "../../LICENSE-APACHE"),
    ...[...folders].sort().map(ofPackage),
    ...(notices ? [read(notices)] : []),
  ].join(`\n\n${"-".repeat(80)}\n\n`);
}

/** On this machine alone. Port 0 takes any that is free. */
export async function serveSite(port) {
  const server = await context({ logLevel: "silent" });
  const listening = await server.serve({ host: "127.0.0.1", port, servedir: site }).catch(async (error) => {
    await server.dispose();
    throw error;
  });
  return { url: `http://127.0.0.1:${listening.port}/`, stop: () => server.dispose() };
}
