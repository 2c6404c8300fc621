// How files are named to the server and the adapter. The binary takes the system's paths, and the module those of URIs.

import type * as nodePath from "node:path";

import type * as vscode from "vscode";

export interface Naming {
  path: Pick<
    typeof nodePath,
    "basename" | "dirname" | "extname" | "isAbsolute" | "join" | "relative" | "resolve" | "sep"
  >;
  /** Of the URIs that are files, and not such things as a diff's copies. */
  fileSchemes(): string[];
  pathOf(uri: vscode.Uri): string;
  uriOf(file: string): vscode.Uri;
  /** The same for every spelling of one file. */
  identityOf(file: string): string;
  /** For thousands of files. Each call of VS Code's own goes through its window, which would make typing stutter. */
  fs: { stat(uri: vscode.Uri): Thenable<{ size: number }>; readFile(uri: vscode.Uri): Thenable<Uint8Array> };
}

let naming: Naming;
export let path: Naming["path"];

/** Before all else here, and again whenever the engine changes. */
export function useNaming(next: Naming): void {
  naming = next;
  path = next.path;
}

export const fileSchemes: Naming["fileSchemes"] = () => naming.fileSchemes();
export const quickestFs = (): Naming["fs"] => naming.fs;
export const pathOf: Naming["pathOf"] = (uri) => naming.pathOf(uri);
export const uriOf: Naming["uriOf"] = (file) => naming.uriOf(file);
export const identityOf: Naming["identityOf"] = (file) => naming.identityOf(file);

export function isFile(uri: vscode.Uri): boolean {
  return fileSchemes().includes(uri.scheme);
}
