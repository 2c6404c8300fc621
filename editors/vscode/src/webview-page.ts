import * as vscode from "vscode";

/** Fills a webview. */
export type Page = (webview: vscode.Webview) => void;

/** The pages of `media/`, which may load nothing but the extension's own styles and scripts. */
export async function readPages(extensionUri: vscode.Uri): Promise<{ view: Page; report: Page }> {
  const localResourceRoots = ["dist", "media"].map((folder) => vscode.Uri.joinPath(extensionUri, folder));
  const read = async (name: string): Promise<Page> => {
    const bytes = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(extensionUri, "media", name));
    return (webview) => {
      webview.options = { enableScripts: true, localResourceRoots };
      webview.html = new TextDecoder()
        .decode(bytes)
        .replaceAll("{{nonce}}", crypto.getRandomValues(new Uint32Array(4)).join(""))
        .replaceAll("{{source}}", webview.cspSource)
        .replaceAll("{{root}}", webview.asWebviewUri(extensionUri).toString());
    };
  };
  const [view, report] = await Promise.all([read("view.html"), read("report.html")]);
  return { view, report };
}

/** `Beside` goes by the focus, and from the walkthrough that would be the program's own column. */
export function columnBeside(program: vscode.TextDocument | undefined): vscode.ViewColumn {
  const column = vscode.window.visibleTextEditors.find(({ document }) => document === program)?.viewColumn;
  // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- the columns are numbered in order
  return column === undefined ? vscode.ViewColumn.Beside : column + 1;
}
