import * as vscode from "vscode";

/** A run that is playing has no stop to wait for. */
const LONGEST_WAIT_MS = 1000;

/** Does something that stops the debugger, then undoes VS Code's jump to the stopped line. */
export async function keepingCursor(action: () => Thenable<unknown>): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) {
    await action();
    return;
  }
  const { document, viewColumn, selections, visibleRanges } = editor;
  const listener = vscode.debug.onDidChangeActiveStackItem(async (item) => {
    if (!(item instanceof vscode.DebugStackFrame)) return;
    listener.dispose();
    const isShown = vscode.window.visibleTextEditors.includes(editor);
    const shown = isShown ? editor : await vscode.window.showTextDocument(document, viewColumn);
    shown.selections = selections;
    for (const range of visibleRanges.slice(0, 1)) shown.revealRange(range);
  });
  try {
    await action();
  } catch (error) {
    listener.dispose();
    throw error;
  }
  setTimeout(() => void listener.dispose(), LONGEST_WAIT_MS);
}
