import * as vscode from "vscode";

/** Fills a webview. */
export type Page = (webview: vscode.Webview) => void;

/** An empty page for a script of `webview/`. It may load nothing but the extension's own styles and that script. */
export function pageOf(extensionUri: vscode.Uri, script: "view" | "report" | "glossary" | "lesson"): Page {
  const dist = vscode.Uri.joinPath(extensionUri, "dist");
  return (webview) => {
    const root = webview.asWebviewUri(dist).toString();
    const nonce = crypto.getRandomValues(new Uint32Array(4)).join("");
    const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
    webview.options = { enableScripts: true, localResourceRoots: [dist] };
    webview.html = `<!doctype html>
      <html lang="en">
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <title>corelab</title>
        <link rel="stylesheet" href="${root}/page.css" />
        <body><script nonce="${nonce}" src="${root}/${script}.js"></script></body>
      </html>`;
  };
}

/** `Beside` goes by the focus, and from the walkthrough that would be the program's own column. */
export function columnBeside(program: vscode.TextDocument | undefined): vscode.ViewColumn {
  const column = vscode.window.visibleTextEditors.find(({ document }) => document === program)?.viewColumn;
  // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- the columns are numbered in order
  return column === undefined ? vscode.ViewColumn.Beside : column + 1;
}
