import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient";

/** The server's lens for the score gives a message, as any editor can show one. Here it opens the report. */
const OWN_COMMANDS: Record<string, string> = {
  "corelab.explainScore": "corelab.showReport",
  "corelab.showHistory": "corelab.showHistory",
};

export const provideCodeLenses: Middleware["provideCodeLenses"] = async (document, token, next) => {
  const lenses = await next(document, token);
  return lenses?.map((lens) => {
    const command = OWN_COMMANDS[lens.command?.command ?? ""];
    if (!command || !lens.command) return lens;
    return new vscode.CodeLens(lens.range, { ...lens.command, command, arguments: [document.uri] });
  });
};
