import * as vscode from "vscode";

export const LANGUAGES: readonly string[] = ["redcode", "dunk", "disco", "progame"];
export const SCHEMES: readonly string[] = ["file", "untitled"];

/** The program in the active editor or, while the view or a panel has the focus, in a visible one. */
export function currentProgram(): vscode.TextDocument | undefined {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  return editors.find((editor) => editor && isProgram(editor.document))?.document;
}

/** Not so the debugger's listings. */
function isProgram(document: vscode.TextDocument): boolean {
  return LANGUAGES.includes(document.languageId) && document.uri.scheme !== "debug";
}

export const WARRIOR_FILES = "**/*.{red,RED,Red,redcode}";

export function isWarriorFile({ scheme, path }: vscode.Uri): boolean {
  return scheme === "file" && /\.red(code)?$/i.test(path);
}

export const CONFIG_FILES = { scheme: "file", pattern: "**/corelab.toml" };

/** Not so the copies that a diff shows, which the server does not know. */
export function isWarrior(document: vscode.TextDocument): boolean {
  return document.languageId === "redcode" && SCHEMES.includes(document.uri.scheme);
}

/** As `currentProgram`, for the commands that need a warrior. */
export function currentWarrior(): vscode.TextDocument {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const warrior = editors.find((editor) => editor && isWarrior(editor.document))?.document;
  if (!warrior) throw new Error("Open a Redcode file first.");
  return warrior;
}
