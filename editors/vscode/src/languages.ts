import * as vscode from "vscode";

export const LANGUAGES: readonly string[] = ["redcode", "dunk", "disco", "progame"];

/** The program in the active editor or, while the view or a panel has the focus, in a visible one. */
export function currentProgram(): vscode.TextDocument | undefined {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  return editors.find((editor) => editor && LANGUAGES.includes(editor.document.languageId))?.document;
}
