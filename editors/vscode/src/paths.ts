import * as vscode from "vscode";

import { identityOf, path, pathOf, uriOf } from "./naming";

/** Nothing if it is not there. */
export function statOf(uri: vscode.Uri): Thenable<vscode.FileStat | undefined> {
  return vscode.workspace.fs.stat(uri).then(undefined, () => undefined);
}

export async function exists(uri: vscode.Uri): Promise<boolean> {
  return (await statOf(uri)) !== undefined;
}

export async function isFolder(uri: vscode.Uri): Promise<boolean> {
  return (((await statOf(uri))?.type ?? 0) & vscode.FileType.Directory) !== 0;
}

/** VS Code's own call makes a new document in place of a closed untitled one, and its error is mostly URIs. */
export async function documentAt(uri: vscode.Uri): Promise<vscode.TextDocument> {
  const isClosed = !vscode.workspace.textDocuments.some((open) => open.uri.toString() === uri.toString());
  if (uri.scheme === "untitled" && isClosed) throw new Error(`${uri.path} was closed.`);
  return vscode.workspace.openTextDocument(uri).then(undefined, (cause: unknown) => {
    throw new Error(`${path.basename(pathOf(uri))} cannot be opened; it may have been deleted.`, { cause });
  });
}

/** Those of the files and folders that are there. */
export async function existing(places: string[]): Promise<string[]> {
  const found = await Promise.all(places.map((place) => exists(uriOf(place))));
  return places.filter((_, index) => found[index]);
}

/** Whether `file` is `place`, or lies below it. */
export function isWithin(file: string, place: string): boolean {
  const way = path.relative(identityOf(place), identityOf(file));
  return way.split(path.sep)[0] !== ".." && !path.isAbsolute(way);
}

/** The server's paths have their links resolved, and VS Code would take such a path for a second file. */
export function workspaceUri(file: string): vscode.Uri {
  const folder = vscode.workspace.workspaceFolders?.find(({ uri }) => isWithin(path.dirname(file), pathOf(uri)));
  if (!folder) return uriOf(file);
  const way = path.relative(identityOf(pathOf(folder.uri)), identityOf(path.dirname(file)));
  return uriOf(path.join(pathOf(folder.uri), way, path.basename(file)));
}

/** From the workspace's folder, if it lies there. */
export function shortPath(file: string): string {
  return vscode.workspace.asRelativePath(workspaceUri(file));
}

/** Where a new file belongs. */
export function currentFolder(): vscode.Uri | undefined {
  const active = vscode.window.activeTextEditor?.document.uri;
  return ((active && vscode.workspace.getWorkspaceFolder(active)) ?? vscode.workspace.workspaceFolders?.[0])?.uri;
}
