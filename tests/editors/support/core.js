import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { buildCore } from "../../../editors/core/build.js";
import { bundled } from "../../../editors/test-tools.js";
import { eventually, repository } from "./common.js";

const folder = await buildCore();
const module = await WebAssembly.compile(readFileSync(join(folder, "corelab.wasm")));
const script = readFileSync(join(folder, "worker.js"), "utf8");
const { Core } = await bundled(join(repository, "editors/core/src/core.ts"));
const { nodeWorker } = await bundled(join(repository, "editors/core/src/node-worker.ts"));

/** The module on Node's threads, until the test ends. `workers` are those that are alive, oldest first. */
export function startCore(t, files = {}, options = {}) {
  const workers = [];
  const spawn = () => {
    const worker = nodeWorker(script);
    const { terminate } = worker;
    worker.terminate = () => {
      if (workers.includes(worker)) workers.splice(workers.indexOf(worker), 1);
      terminate();
    };
    // It makes the worker throw, as a panic does.
    worker.breakIt = () => worker.postMessage({ kind: "task", text: "not a task" });
    workers.push(worker);
    return worker;
  };
  const core = new Core({ module, spawn, ...options });
  t.after(() => core.dispose());
  for (const [path, text] of Object.entries(files)) core.files.set(path, text);
  return { core, workers };
}

/** `next` takes the first message that suits out of those that have come. */
function listen(open) {
  const inbox = [];
  const channel = open((message) => inbox.push(message));
  const next = (suits) =>
    eventually(() => {
      const index = inbox.findIndex(suits);
      assert.ok(index >= 0, `nothing suits among ${JSON.stringify(inbox)}`);
      return inbox.splice(index, 1)[0];
    });
  return { inbox, channel, next };
}

export async function languageClient(core) {
  const { inbox, channel, next } = listen((receive) => core.languageServer(receive));
  let lastId = 0;
  const notify = (method, params) => channel.send({ jsonrpc: "2.0", method, params });
  const request = (method, params) => {
    const id = ++lastId;
    channel.send({ jsonrpc: "2.0", id, method, params });
    return Object.assign(
      next((message) => message.id === id && !message.method),
      { id },
    );
  };
  const notice = async (method, suits) => (await next((it) => it.method === method && suits(it.params))).params;
  await request("initialize", { capabilities: {}, initializationOptions: { clientCommands: true } });
  notify("initialized", {});
  return {
    inbox,
    notify,
    request,
    open: (uri, text) => notify("textDocument/didOpen", { textDocument: { uri, languageId: "", version: 1, text } }),
    diagnosed: (code) => notice("textDocument/publishDiagnostics", (it) => it.diagnostics.some((d) => d.code === code)),
    status: (suits) => notice("corelab/status", suits),
  };
}

export function debugClient(core) {
  const { channel, next } = listen((receive) => core.debugAdapter(receive));
  let lastSeq = 0;
  return {
    event: (name) => next(({ event }) => event === name),
    request(command, fields = {}) {
      const seq = ++lastSeq;
      channel.send({ seq, type: "request", command, arguments: fields });
      return next(({ request_seq }) => request_seq === seq);
    },
  };
}
