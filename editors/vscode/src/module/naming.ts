import * as path from "pathe";
import * as vscode from "vscode";

import type { Naming } from "../naming";

/** Where the module keeps bundled opponents and histories. */
export const CACHE = "/.cache";
/** Their files can be opened with no folder. */
const USUAL_SCHEMES = ["file", "vscode-remote", "vscode-vfs"];

export function isAtOrBelow(file: string, place: string): boolean {
  return file === place || file.startsWith(place.endsWith("/") ? place : `${place}/`);
}

/** The module knows a file by its URI's path. Its cache is the extension's `storage`. */
export function moduleNaming(storage: vscode.Uri): Naming {
  const folders = (): vscode.Uri[] => (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri);
  const fileSchemes = (): string[] => [
    ...new Set([...USUAL_SCHEMES, ...[storage, ...folders()].map((uri) => uri.scheme)]),
  ];
  return {
    path,
    fileSchemes,
    fs: vscode.workspace.fs,
    identityOf: (file) => path.resolve("/", file),
    pathOf(uri) {
      const [file, cache] = [plainPath(uri), plainPath(storage)];
      return uri.scheme === storage.scheme && isAtOrBelow(file, cache) ? CACHE + file.slice(cache.length) : file;
    },
    uriOf(file) {
      if (isAtOrBelow(file, CACHE)) return vscode.Uri.joinPath(storage, file.slice(CACHE.length));
      const open = vscode.workspace.textDocuments.map(({ uri }) => uri);
      const known = [...folders(), ...open.filter(({ scheme }) => fileSchemes().includes(scheme))];
      const place = known.find((uri) => isAtOrBelow(file, plainPath(uri))) ?? known[0];
      return place?.with({ path: file, query: "", fragment: "" }) ?? vscode.Uri.file(file);
    },
  };
}

/** A drive's letter comes in either case. */
function plainPath(uri: vscode.Uri): string {
  return uri.path.replace(/^\/[A-Z]:/, (drive) => drive.toLowerCase());
}
