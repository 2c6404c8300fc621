// node editors/core/bench.js [--json] [--rounds N] [FIRST SECOND]...
// Prints the module's size, and the CPU time of duels on one of Chromium's threads. $CHROMIUM names the browser.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { build } from "esbuild";
import { chromium } from "playwright-core";

import { buildCore } from "./build.js";

const { values: options, positionals } = parseArgs({
  options: { json: { type: "boolean" }, rounds: { type: "string", default: "400" } },
  allowPositionals: true,
});
const USUAL = ["ivy", "bindweed", "flint", "heron", "mower", "tide", "leech", "halo"];
const bundledWarrior = (name) => join(import.meta.dirname, "../../crates/arena/opponents/94", `${name}.red`);
const files = positionals.length > 0 ? positionals : USUAL.map(bundledWarrior);
if (files.length % 2 > 0) throw new Error("the warriors must come in pairs");
const pairs = files.flatMap((file, index) => (index % 2 > 0 ? [] : [[file, files[index + 1]]]));

const folder = await buildCore();
const module = readFileSync(join(folder, "corelab.wasm"));
const entryPoints = [join(import.meta.dirname, "src/core.ts")];
const { outputFiles } = await build({ entryPoints, bundle: true, write: false, globalName: "corelab" });

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
try {
  const [page, system] = [await browser.newPage(), await browser.newBrowserCDPSession()];
  await page.addScriptTag({ content: outputFiles[0].text });
  await page.evaluate(startCore, [module.toString("base64"), readFileSync(join(folder, "worker.js"), "utf8")]);
  const cpuSeconds = async () => {
    const { processInfo } = await system.send("SystemInfo.getProcessInfo");
    return processInfo.filter(({ type }) => type === "renderer").reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  const play = (pair, rounds) => page.evaluate(duel, [pair.map((file) => [...readFileSync(file)]), rounds]);

  // The browser compiles a function well only once it has seen it run.
  for (const pair of pairs) await play(pair, 10);
  const duels = [];
  for (const pair of pairs) {
    const before = await cpuSeconds();
    const { wins, losses, ties } = (await play(pair, options.rounds)).warriors[0];
    duels.push({ pair, wins, losses, ties, seconds: (await cpuSeconds()) - before });
  }
  if (options.json) console.log(JSON.stringify(duels));
  else show(duels);
} finally {
  await browser.close();
}

async function startCore([base64, script]) {
  const module = await WebAssembly.compile(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
  const url = URL.createObjectURL(new Blob([script]));
  globalThis.core = new globalThis.corelab.Core({ module, spawn: () => new globalThis.Worker(url) });
}

function duel([warriors, rounds]) {
  warriors.forEach((bytes, index) => globalThis.core.files.set(`/${index}.red`, new Uint8Array(bytes)));
  const launch = { program: "/0.red", opponents: ["/1.red"], hill: "94", seed: 4000, rounds };
  return globalThis.core.ask("corelab/battle", { launch });
}

function show(duels) {
  const size = (bytes) => `${(bytes.length / 1e6).toFixed(2)} MB`;
  console.log(
    `corelab.wasm: ${size(module)}, gzip ${size(gzipSync(module))}, Brotli ${size(brotliCompressSync(module))}`,
  );
  for (const { pair, wins, losses, ties, seconds } of duels) {
    console.log(`${seconds.toFixed(2)} s  ${wins}/${losses}/${ties}  ${pair.join(" ")}`);
  }
}
