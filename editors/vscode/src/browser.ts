// The entry point in a browser, as on vscode.dev.

import type * as vscode from "vscode";
// It sets the client up for this platform.
import "vscode-languageclient/browser";

import { start } from "./extension";

export { deactivate } from "./extension";

export function activate(context: vscode.ExtensionContext): Promise<void> {
  return start(context, {
    findBinary: () => Promise.resolve(undefined),
    spawner(script) {
      // VS Code refuses to make a worker from an extension's own URL.
      const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
      return () => new Worker(url);
    },
  });
}
