import * as vscode from "vscode";

import { hasClaim } from "./claims";

/**
 * Says when the selection has a claim, for the key that toggles comments. VS Code would take the claim's own `;` away,
 * and put it back with a blank, which silently makes it prose.
 */
export function trackSelectedClaims(): vscode.Disposable {
  let wasSelected = false;
  const update = (): void => {
    const editor = vscode.window.activeTextEditor;
    const isSelected =
      editor?.document.languageId === "redcode" &&
      editor.selections.some((selection) => hasClaim(editor.document.getText(wholeLines(selection))));
    if (isSelected !== wasSelected) void vscode.commands.executeCommand("setContext", "corelab.isOnClaim", isSelected);
    wasSelected = isSelected;
  };
  update();
  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.window.onDidChangeTextEditorSelection(update),
    vscode.workspace.onDidChangeTextDocument(update),
  );
}

/** A selection of whole lines ends at the start of the next. */
function wholeLines({ start, end, isEmpty }: vscode.Selection): vscode.Range {
  return new vscode.Range(start.line, 0, end.character === 0 && !isEmpty ? end.line : end.line + 1, 0);
}
