// A worker's script. Whatever is thrown here reaches the host as a fault, and the host then ends the worker.

import { ask, runTask, initSync, setFile } from "corelab-wasm";

import type { ToWorker } from "../wire";
import { AdapterLoop, ServerLoop } from "./loops";
import { forgetLooks, noteLook, output, post } from "./outbox";

Object.assign(globalThis, {
  corelabHost: {
    reportPanic(message: string): never {
      throw new Error(message);
    },
    reportWrite(path: string, bytes: Uint8Array): void {
      // A view would take the module's whole memory along.
      post({ kind: "wrote", path, content: bytes.slice() });
    },
    reportLook: noteLook,
    reportEvent(text: string): void {
      output(text, "event");
    },
  },
});

let server: ServerLoop | undefined;
let adapter: AdapterLoop | undefined;

globalThis.onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  switch (data.kind) {
    case "start":
      initSync({ module: data.module });
      for (const [path, content] of data.files) setFile(path, content);
      break;
    case "file":
      setFile(data.path, data.content);
      break;
    case "task":
    case "operation":
      forgetLooks();
      output(data.kind === "task" ? runTask(data.text) : ask(data.method, data.params));
      break;
    case "dap":
      (adapter ??= new AdapterLoop()).receive(data.message);
      break;
    default:
      (server ??= new ServerLoop()).receive(data);
  }
};
