// The packed extension, code-server and Chromium. Each is made once, and serves every test of the process.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after } from "node:test";

import { chromium } from "../../../editors/test-tools.js";
import { corelab, createHome, eventually, onPath, repository, run } from "./common.js";

const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

const { home, env, remove } = createHome();
const endings = [remove];
after(async () => {
  for (const ending of endings.toReversed()) await ending();
});

/** Calls `make` once for each distinct argument. */
function shared(make) {
  const made = new Map();
  return (argument) => {
    const key = JSON.stringify(argument);
    if (!made.has(key)) made.set(key, make(argument));
    return made.get(key);
  };
}

export const sharedBrowser = shared(async () => {
  const browser = await chromium.launch({ executablePath: onPath("chromium"), args: CHROMIUM_FLAGS, env });
  endings.push(() => browser.close());
  return browser;
});

const sharedPackage = shared((hasBinary) => {
  const vsix = join(home, hasBinary ? "corelab.vsix" : "corelab-no-binary.vsix");
  const packing = hasBinary ? ["--binary", corelab] : ["--no-binary"];
  run("node", [join(repository, "editors/vscode/package.mjs"), ...packing, "--out", vsix]);
  return vsix;
});

/** A code-server with the extension installed. It has one settings file, so it serves one test at a time. */
export const sharedServer = shared(async ({ hasBinary, isTrusted, isWebOnly }) => {
  const folder = join(home, `server-${endings.length}`);
  mkdirSync(join(folder, "data/User"), { recursive: true });
  // conda-forge's wrapper script takes any `node` on PATH, and splits arguments at blanks.
  const prefix = process.env.CODE_SERVER_PREFIX ?? dirname(dirname(onPath("code-server")));
  const node = join(prefix, "bin/node");
  const extensions = join(folder, "extensions");
  const common = [
    join(prefix, "share/code-server/out/node/entry.js"),
    ...["--user-data-dir", join(folder, "data"), "--extensions-dir", extensions],
    ...["--disable-telemetry", "--disable-update-check"],
  ];
  const options = { env: { ...env, EXTENSIONS_GALLERY: "{}", TMPDIR: folder } };

  const vsix = sharedPackage(hasBinary);
  run(node, [...common, "--install-extension", vsix], options);
  const installed = readdirSync(extensions).find((name) => name.startsWith("corelab."));
  const extension = join(extensions, installed);
  if (isWebOnly) dropNodeEntry(extension);

  // By default, the processes of a closed window wait three hours for it to come back.
  const serving = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy", "--reconnection-grace-time", "5"];
  if (isTrusted) serving.push("--disable-workspace-trust");
  const address = await serve(node, [...common, ...serving], options);
  return { address, vsix, extension, settingsFile: join(folder, "data/User/settings.json") };
});

function serve(node, args, options) {
  const server = spawn(node, args, { ...options, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  const stop = () => process.kill(-server.pid, "SIGKILL");
  // In a group of its own, it would outlive an interrupted test.
  const interrupt = () => process.exit(1);
  process.on("exit", stop).on("SIGINT", interrupt).on("SIGTERM", interrupt);
  endings.push(async () => {
    process.off("exit", stop).off("SIGINT", interrupt).off("SIGTERM", interrupt);
    stop();
    await exited;
  });

  let log = "";
  server.stdout.on("data", (text) => (log += text));
  return eventually(
    () => /listening on (http:\S+)/.exec(log)?.[1] ?? assert.fail(`code-server did not start:\n${log}`),
  );
}

/** code-server would run the extension beside its files, on Node, unless it has only an entry for the browser. */
function dropNodeEntry(extension) {
  const manifest = join(extension, "package.json");
  writeFileSync(
    manifest,
    JSON.stringify({ ...JSON.parse(readFileSync(manifest, "utf8")), main: undefined, extensionKind: undefined }),
  );
}
