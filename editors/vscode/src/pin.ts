import * as vscode from "vscode";

import type { Server } from "./server";

/** Writes claims from what the warrior does now, as one edit that can be undone, or says why there are none. */
export async function pinClaims(server: Server, warrior: vscode.TextDocument): Promise<void> {
  const { uri, version } = warrior;
  const edit = await server.sourceEdit(uri, "source.pinClaims");
  if (!edit) {
    await explainNothing(server, warrior);
    return;
  }
  if (warrior.version !== version) throw new Error("The warrior changed while it ran, so nothing was pinned.");
  if (!(await vscode.workspace.applyEdit(edit))) throw new Error("The claims could not be written.");

  const editor = vscode.window.visibleTextEditors.find(({ document }) => document === warrior);
  for (const { range, newText } of edit.get(uri)) {
    const written = range.with({ end: range.start.translate(newText.split("\n").length - 1) });
    editor?.revealRange(written, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }
}

async function explainNothing(server: Server, { uri }: vscode.TextDocument): Promise<void> {
  const { tests, error } = await server.ask("corelab/tests", uri, {});
  if (error) {
    void vscode.window.showWarningMessage(`Nothing is pinned: fix the error on line ${error.line} first.`);
  } else if (tests.length > 0) {
    void vscode.window.showInformationMessage("Nothing new to pin: the file already has those ;expect claims.");
  } else {
    void vscode.window.showInformationMessage("Nothing to pin: the warrior dies at once.");
  }
}
