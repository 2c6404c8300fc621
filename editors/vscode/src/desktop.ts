// The entry point where there is Node: on a desktop, and on a remote machine.

import type * as vscode from "vscode";

import { nodeWorker } from "../../core/src/node-worker";
import { findBinary } from "./binary";
import { start } from "./extension";

export { deactivate } from "./extension";

export function activate(context: vscode.ExtensionContext): Promise<void> {
  return start(context, {
    findBinary: () => findBinary(context.extensionPath),
    spawner: (script) => () => nodeWorker(script),
  });
}
