import * as vscode from "vscode";

/** A run that is playing plays on, and most likely has no stop to wait for. */
const PLAYING_WAIT_MS = 1000;
/** Any other stops, however slow its replay or the machine. */
const PAUSED_WAIT_MS = 30_000;

/** Does something that stops the session, then undoes VS Code's jump to the stopped line. */
export async function keepingCursor(
  session: vscode.DebugSession,
  isPlaying: boolean,
  action: () => Thenable<unknown>,
): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) {
    await action();
    return;
  }
  const { document, viewColumn, selections, visibleRanges } = editor;
  const listeners: vscode.Disposable[] = [];
  const stop = new Promise<boolean>((resolve) => {
    const timer = setTimeout(resolve, isPlaying ? PLAYING_WAIT_MS : PAUSED_WAIT_MS, false);
    listeners.push(
      new vscode.Disposable(clearTimeout.bind(undefined, timer)),
      vscode.debug.onDidChangeActiveStackItem((item) => {
        if (item instanceof vscode.DebugStackFrame) resolve(true);
      }),
      vscode.debug.onDidTerminateDebugSession((ended) => {
        if (ended === session) resolve(false);
      }),
    );
  });
  try {
    await action();
    if (!(await stop)) return;
  } finally {
    vscode.Disposable.from(...listeners).dispose();
  }
  const isActive = vscode.window.activeTextEditor === editor;
  const shown = isActive ? editor : await vscode.window.showTextDocument(document, viewColumn);
  shown.selections = selections;
  for (const range of visibleRanges.slice(0, 1)) shown.revealRange(range);
}
