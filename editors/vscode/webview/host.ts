// The way to the extension, and through it to the debug adapter.

import type { FromWebview, Requests, Shown, ToWebview } from "../src/protocol";

const api = acquireVsCodeApi();
const waiting = new Map<number, { resolve: (body: unknown) => void; reject: (error: Error) => void }>();
let lastId = 0;

export function send(message: FromWebview): void {
  api.postMessage(message);
}

export function request<C extends keyof Requests>(command: C, args: Requests[C][0]): Promise<Requests[C][1]> {
  const id = ++lastId;
  send({ type: "request", id, command, arguments: args });
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
}

/** The page may load long after the last event, so it asks for that one again. */
export function listen(show: (shown: Shown) => void): void {
  addEventListener("message", ({ data }: MessageEvent<ToWebview>) => {
    if (data.type === "show") {
      show(data);
      requestAnimationFrame(() => {
        send({ type: "drawn" });
      });
      return;
    }
    const caller = waiting.get(data.id);
    waiting.delete(data.id);
    if (data.error === undefined) caller?.resolve(data.body);
    else caller?.reject(new Error(data.error));
  });
  send({ type: "ready" });
}
