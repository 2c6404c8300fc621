import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";

import * as vscode from "vscode";

/** Throws an error that says what to do, if the settings name one that is not there. */
export function locateBinary(extensionPath: string): string | undefined {
  // The manifest restricts this setting, so an untrusted workspace's value never arrives here.
  const chosen = vscode.workspace.getConfiguration("corelab").get("path", "").trim();
  const candidates = chosen ? placesOf(chosen) : [path.join(extensionPath, "dist", "corelab"), ...onPath("corelab")];
  const suffixes = process.platform === "win32" ? [".exe", ""] : [""];
  const found = candidates.flatMap((file) => suffixes.map((suffix) => file + suffix)).find(isExecutable);
  if (found ?? !chosen) return found;
  throw new Error(
    `The setting corelab.path names "${chosen}", which is not a program. Correct it, or clear it to use the usual corelab.`,
  );
}

function placesOf(chosen: string): string[] {
  if (path.isAbsolute(chosen)) return [chosen];
  if (/^~[/\\]/.test(chosen)) return [path.join(homedir(), chosen.slice(2))];
  if (path.basename(chosen) === chosen) return onPath(chosen);
  const folders = vscode.workspace.isTrusted ? (vscode.workspace.workspaceFolders ?? []) : [];
  return folders.map((folder) => path.join(folder.uri.fsPath, chosen.replace("${workspaceFolder}", ".")));
}

function onPath(name: string): string[] {
  // A relative entry would let the open folder supply the binary.
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.map((folder) => path.join(folder, name));
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
