import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient";

/** The server's lens for the score gives a message, as any editor can show one. Here it opens the report. */
export const provideCodeLenses: Middleware["provideCodeLenses"] = async (document, token, next) => {
  const lenses = await next(document, token);
  return lenses?.map((lens) =>
    lens.command?.command === "corelab.explainScore"
      ? new vscode.CodeLens(lens.range, { ...lens.command, command: "corelab.showReport", arguments: [document.uri] })
      : lens,
  );
};
