import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient";

/** The server starts an outcome with a mark, and a claim's goes on with its verdict. */
const VERDICT = /^([✓✗])( passed:?| failed:)? ?/;
const COLOURS = { "✓": "testing.iconPassed", "✗": "testing.iconFailed" };

/** All inlay hints have one colour, so an outcome's verdict is taken out of its hint, and drawn in green or red. */
export class OutcomeColours implements vscode.Disposable {
  private readonly type = vscode.window.createTextEditorDecorationType({});
  private readonly subscriptions = vscode.Disposable.from(
    this.type,
    // With hints turned off, nothing else would take them away.
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (!change.affectsConfiguration("editor.inlayHints.enabled")) return;
      for (const editor of vscode.window.visibleTextEditors) editor.setDecorations(this.type, []);
    }),
  );

  readonly provideInlayHints: Middleware["provideInlayHints"] = async (document, range, token, next) => {
    const hints = await next(document, document.validateRange(new vscode.Range(0, 0, document.lineCount, 0)), token);
    if (!hints) return hints;
    const verdicts = hints.flatMap(takeVerdict);
    const editors = vscode.window.visibleTextEditors.filter((editor) => editor.document === document);
    for (const editor of editors) editor.setDecorations(this.type, verdicts);
    return hints.filter(({ label, position }) => label !== "" && range.contains(position));
  };

  dispose(): void {
    this.subscriptions.dispose();
  }
}

function takeVerdict(hint: vscode.InlayHint): vscode.DecorationOptions[] {
  const { label, position } = hint;
  const found = typeof label === "string" && position.character > 0 && VERDICT.exec(label);
  if (!found) return [];
  hint.label = label.slice(found[0].length);
  const color = new vscode.ThemeColor(COLOURS[found[1] as keyof typeof COLOURS]);
  const after = { contentText: found[0].trim(), color, fontWeight: "bold", margin: "0 0 0 1.5ch" };
  return [{ range: new vscode.Range(position.translate(0, -1), position), renderOptions: { after } }];
}
