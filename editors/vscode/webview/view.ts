// The view of a run, with the extension as its host.

import { mount } from "../../ui/src/run/view";
import type { FromWebview, ToWebview } from "../src/webview-messages";

const api = acquireVsCodeApi();
const send: (message: FromWebview) => void = api.postMessage.bind(api);
const waiting = new Map<number, { resolve: (body: unknown) => void; reject: (error: Error) => void }>();
let lastId = 0;

const view = mount(document.body, {
  request(command, args) {
    const id = ++lastId;
    send({ type: "request", id, command, arguments: args });
    return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
  },
  openSource(place) {
    send({ type: "openSource", place });
  },
  rememberSpeed(speed) {
    send({ type: "speed", speed });
  },
  replay() {
    send({ type: "replay" });
  },
});

addEventListener("message", ({ data }: MessageEvent<ToWebview>) => {
  if (data.type === "show") {
    view.show(data);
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

// VS Code applies a theme by setting variables on the root element.
new MutationObserver(view.restyle.bind(view)).observe(document.documentElement, { attributeFilter: ["style"] });

// The page may load long after the last event, so it asks for that one again.
send({ type: "ready" });
