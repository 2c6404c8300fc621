import * as vscode from "vscode";

import { path, pathOf } from "./naming";
import { exists, workspaceUri } from "./paths";
import type { Server } from "./server";

/** Sets the list in the warrior's corelab.toml, as an edit that can be undone there. None means the bundled set. */
export async function writeOpponents(
  server: Server,
  warrior: vscode.TextDocument,
  opponents: string[],
): Promise<vscode.Uri> {
  const root = vscode.workspace.getWorkspaceFolder(warrior.uri)?.uri;
  const folder = root ? pathOf(root) : path.dirname(pathOf(warrior.uri));
  const config = await server.ask("corelab/configWithOpponents", warrior.uri, { opponents, folder });
  const uri = workspaceUri(config.path);
  const apply = async (edit: vscode.WorkspaceEdit): Promise<void> => {
    if (!(await vscode.workspace.applyEdit(edit))) throw new Error(`${pathOf(uri)} could not be changed.`);
  };

  if (!(await exists(uri))) {
    const creation = new vscode.WorkspaceEdit();
    creation.createFile(uri, { ignoreIfExists: true });
    await apply(creation);
  }
  const document = await vscode.workspace.openTextDocument(uri);
  if (document.getText() !== config.text) {
    const edit = new vscode.WorkspaceEdit();
    edit.replace(uri, document.validateRange(new vscode.Range(0, 0, document.lineCount, 0)), config.text);
    await apply(edit);
  }
  if (document.isDirty && !(await document.save())) throw new Error(`${pathOf(uri)} could not be saved.`);
  return uri;
}
