import * as vscode from "vscode";

import { isConfig, LANGUAGES } from "./languages";
import { isFile, pathOf } from "./naming";

interface Fields {
  sources?: Record<string, string>;
}

interface Request {
  command?: string;
  arguments?: Fields & { arguments?: Fields; context?: string };
}

/** The requests that read the files, or that speak of their lines. */
const TAKE_SOURCES = [
  "launch",
  "restart",
  "setBreakpoints",
  "breakpointLocations",
  "stackTrace",
  "disassemble",
  "corelab/cell",
  "corelab/reload",
  "corelab/inlineValues",
];

/**
 * Gives a request the text of the files that are not saved. It goes into the request and not into the configuration,
 * which VS Code keeps, and would send again with old text.
 */
export function addUnsavedTexts(session: vscode.DebugSession, { command = "", arguments: given }: Request): void {
  const fields = command === "restart" ? given?.arguments : given;
  const isTyped = command === "evaluate" && given?.context === "repl";
  if (!fields || !(isTyped || TAKE_SOURCES.includes(command))) return;
  const unsaved = openInputs().filter((document) => document.isDirty);
  const texts = Object.fromEntries(unsaved.map((document) => [pathOf(document.uri), document.getText()]));
  fields.sources = { ...texts, ...(fields.sources ?? (session.configuration as Fields).sources) };
}

/** The open files of the kinds that a run is made from. */
export function openInputs(): vscode.TextDocument[] {
  const isProgram = ({ uri, languageId }: vscode.TextDocument): boolean =>
    isFile(uri) && LANGUAGES.includes(languageId);
  return vscode.workspace.textDocuments.filter((document) => isProgram(document) || isConfig(document));
}
