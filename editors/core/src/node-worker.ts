import { Worker } from "node:worker_threads";

import type { CoreWorker } from "./instance";

/** Gives the script the two names that it would have in a browser. */
const PRELUDE = `const { parentPort } = require("node:worker_threads");
globalThis.onmessage = null;
globalThis.postMessage = (message) => parentPort.postMessage(message);
parentPort.on("message", (data) => globalThis.onmessage({ data }));
`;

/** Runs the text of `worker.js` on one of Node's threads. */
export function nodeWorker(script: string): CoreWorker {
  const worker = new Worker(PRELUDE + script, { eval: true });
  return {
    postMessage: worker.postMessage.bind(worker),
    terminate: () => void worker.terminate(),
    addEventListener(type: "message" | "error", listener: (event: never) => void): void {
      const event = (value: unknown): object =>
        type === "message" ? { data: value } : { message: String(value), preventDefault: () => undefined };
      worker.on(type, (value: unknown) => {
        listener(event(value) as never);
      });
    },
  };
}
