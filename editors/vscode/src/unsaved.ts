import * as vscode from "vscode";

import { CONFIG_FILES, LANGUAGES } from "./languages";

interface Fields {
  sources?: Record<string, string>;
}

interface Request {
  command?: string;
  arguments?: Fields & { arguments?: Fields };
}

/**
 * Gives each launch and restart the text of the files that are not saved. It goes into the request and not into the
 * configuration, which VS Code keeps, and would send again with old text.
 */
export function addUnsavedTexts(request: Request): void {
  const fields = request.command === "restart" ? request.arguments?.arguments : request.arguments;
  if (!fields || (request.command !== "launch" && request.command !== "restart")) return;
  const unsaved = vscode.workspace.textDocuments.filter((document) => document.isDirty && isInput(document));
  const texts = Object.fromEntries(unsaved.map((document) => [document.uri.fsPath, document.getText()]));
  fields.sources = { ...texts, ...fields.sources };
}

function isInput(document: vscode.TextDocument): boolean {
  const programs = LANGUAGES.map((language) => ({ language, scheme: "file" }));
  return vscode.languages.match([...programs, CONFIG_FILES], document) > 0;
}
