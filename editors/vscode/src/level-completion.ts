import * as vscode from "vscode";
import type { StaticFeature } from "vscode-languageclient";

/**
 * Lists the levels after `;level `, without the blank as a trigger. VS Code opens no list for letters that are typed
 * while a trigger's empty answer is on its way, and a blank stands before every operand of every language.
 */
export function levelCompletion(): StaticFeature {
  let subscription: vscode.Disposable | undefined;
  return {
    fillClientCapabilities: () => undefined,
    preInitialize({ completionProvider }) {
      if (!completionProvider) return;
      completionProvider.triggerCharacters = completionProvider.triggerCharacters?.filter((typed) => typed !== " ");
    },
    initialize() {
      subscription = vscode.workspace.onDidChangeTextDocument(offerLevels);
    },
    getState: () => ({ kind: "static" }),
    clear() {
      subscription?.dispose();
    },
  };
}

function offerLevels({ document, contentChanges: [change], reason }: vscode.TextDocumentChangeEvent): void {
  if (document.languageId !== "dunk" || document !== vscode.window.activeTextEditor?.document) return;
  if (change?.text !== " " || reason !== undefined) return;
  // A list that opens by itself has nothing selected, so Enter still starts a line.
  if (/^\s*;level:? +$/i.test(document.lineAt(change.range.start).text)) {
    void vscode.commands.executeCommand("editor.action.triggerSuggest", { auto: true });
  }
}
