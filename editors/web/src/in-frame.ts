// Runs in each frame before the view's own script, and gives it what VS Code gives a webview.

import { followTheme } from "./theme";

const api = {
  postMessage(message: unknown): void {
    parent.postMessage(message, location.origin);
  },
  setState: () => undefined,
};
Object.assign(window, { acquireVsCodeApi: () => api });

// A page that has opened ours can reach its frames.
addEventListener("message", (event) => {
  if (event.origin !== location.origin) event.stopImmediatePropagation();
});

followTheme();
