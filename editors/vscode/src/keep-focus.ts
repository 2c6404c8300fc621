import * as vscode from "vscode";

/**
 * VS Code shows an exception in a box in the editor, which takes the focus whatever `debug.focusEditorOnBreak` says.
 * A stop for any other reason gets no box, and its text is in the view, the console and the call stack.
 */
export const keepFocus: vscode.DebugAdapterTracker = {
  onDidSendMessage({ event, body }: { event?: string; body?: { reason?: string } }) {
    if (event !== "stopped" || body?.reason !== "exception") return;
    if (!vscode.workspace.getConfiguration("debug").get("focusEditorOnBreak")) body.reason = "incident";
  },
};
