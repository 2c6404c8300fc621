import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";

import * as vscode from "vscode";

/** Fills a webview with a page of `media/`, which may load nothing but the extension's own styles and script. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri, page: string): void {
  const localResourceRoots = ["dist", "media"].map((folder) => vscode.Uri.joinPath(extensionUri, folder));
  webview.options = { enableScripts: true, localResourceRoots };
  webview.html = readFileSync(vscode.Uri.joinPath(extensionUri, "media", page).fsPath, "utf8")
    .replaceAll("{{nonce}}", randomUUID())
    .replaceAll("{{source}}", webview.cspSource)
    .replaceAll("{{root}}", webview.asWebviewUri(extensionUri).toString());
}

/** `Beside` goes by the focus, and from the walkthrough that would be the program's own column. */
export function columnBeside(program: vscode.TextDocument | undefined): vscode.ViewColumn {
  const column = vscode.window.visibleTextEditors.find(({ document }) => document === program)?.viewColumn;
  // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- the columns are numbered in order
  return column === undefined ? vscode.ViewColumn.Beside : column + 1;
}
