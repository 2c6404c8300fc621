// Builds the playground as a folder of static files, and serves such a folder.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { build, context } from "esbuild";

import { buildCore } from "../core/build.js";
import { licences } from "./licences.js";

const here = import.meta.dirname;
const read = (...path) => readFileSync(join(...path));
const digest = (content, encoding) => createHash("sha256").update(content).digest(encoding);

export const site = join(here, "dist");

/** `notices` is a file with the licences of the crates in the module, and `core` a folder that `buildCore` has filled. */
export async function buildSite({ notices, core, folder = site } = {}) {
  core ??= await buildCore();
  const define = { WORKER_SCRIPT: JSON.stringify(read(core, "worker.js").toString()) };
  const main = await bundle("src/main.ts", { format: "esm", loader: { ".red": "text" }, define });
  const styles = await bundle("styles/page.css");
  const guard = (await bundle("src/guard.ts", { target: "es5" })).text.trim();

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const write = (name, content) => writeFileSync(join(folder, name), content);
  // A name changes with its content, so a page can only get the files of its own deployment.
  const publish = (name, content = read(here, name)) => {
    const hashed = name.replace(".", `-${digest(content, "hex").slice(0, 10)}.`);
    write(hashed, content);
    return hashed;
  };
  const needed = {
    "main.js": publish("main.js", main.text),
    "page.css": publish("page.css", styles.text),
    "corelab.wasm": publish("corelab.wasm", read(core, "corelab.wasm")),
    "icon.svg": publish("icon.svg"),
  };
  const icons = { "icon-192.png": publish("icon-192.png"), "icon-512.png": publish("icon-512.png") };
  const withNames = (file) =>
    String(read(here, file)).replace(/"([\w.-]+)"/g, (_, name) => `"${needed[name] ?? icons[name] ?? name}"`);

  const page = withNames("index.html")
    .replace(/^ +(<!--.*-->\n)?/gm, "")
    .replace("'guard'", `'sha256-${digest(guard, "base64")}'`)
    .replace("<script></script>", () => `<script>${guard}</script>`);
  const kept = { FILES: JSON.stringify(Object.values(needed)), VERSION: JSON.stringify(digest(page, "hex")) };
  // Browsers look for newer versions of these three under the same names.
  write("index.html", page);
  write("app.webmanifest", withNames("app.webmanifest"));
  write("service-worker.js", (await bundle("offline/service-worker.ts", { define: kept })).text);
  write("licences.txt", licences(main.inputs, notices));
}

async function bundle(entry, options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: here,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    metafile: true,
    write: false,
    ...options,
  });
  return { text: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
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
