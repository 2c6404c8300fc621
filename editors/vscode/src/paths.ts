import { realpathSync } from "node:fs";
import * as path from "node:path";

import * as vscode from "vscode";

/** The same for every spelling of one file. */
export function identityOf(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return path.resolve(file);
  }
}

/** Whether `file` is `place`, or lies below it. */
export function isWithin(file: string, place: string): boolean {
  const way = path.relative(identityOf(place), identityOf(file));
  return way.split(path.sep)[0] !== ".." && !path.isAbsolute(way);
}

/** The server's paths have their links resolved, and VS Code would take such a path for a second file. */
export function workspaceUri(file: string): vscode.Uri {
  const folder = vscode.workspace.workspaceFolders?.find(({ uri }) => isWithin(path.dirname(file), uri.fsPath));
  if (!folder) return vscode.Uri.file(file);
  const way = path.relative(identityOf(folder.uri.fsPath), identityOf(path.dirname(file)));
  return vscode.Uri.file(path.join(folder.uri.fsPath, way, path.basename(file)));
}

/** From the workspace's folder, if it lies there. */
export function shortPath(file: string): string {
  return vscode.workspace.asRelativePath(workspaceUri(file));
}
