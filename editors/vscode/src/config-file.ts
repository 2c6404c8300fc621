import { existsSync } from "node:fs";
import * as path from "node:path";

import * as vscode from "vscode";

import { workspaceUri } from "./paths";
import type { Server } from "./server";

/** Sets the list in the warrior's corelab.toml, as an edit that can be undone there. None means the bundled set. */
export async function writeOpponents(
  server: Server,
  warrior: vscode.TextDocument,
  opponents: string[],
): Promise<vscode.Uri> {
  const folder = vscode.workspace.getWorkspaceFolder(warrior.uri)?.uri.fsPath ?? path.dirname(warrior.uri.fsPath);
  const config = await server.ask("corelab/configWithOpponents", warrior.uri, { opponents, folder });
  const uri = workspaceUri(config.path);
  const apply = async (edit: vscode.WorkspaceEdit): Promise<void> => {
    if (!(await vscode.workspace.applyEdit(edit))) throw new Error(`${uri.fsPath} could not be changed.`);
  };

  if (!existsSync(uri.fsPath)) {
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
  if (document.isDirty && !(await document.save())) throw new Error(`${uri.fsPath} could not be saved.`);
  return uri;
}
