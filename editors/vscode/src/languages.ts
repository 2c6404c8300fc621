import * as vscode from "vscode";

import { EXTENSIONS } from "../../core/src/protocol";
import { fileSchemes, isFile } from "./naming";

export const LANGUAGES: readonly string[] = Object.keys(EXTENSIONS);

/** Of the texts that the server is given. */
export function schemes(): string[] {
  return [...fileSchemes(), "untitled"];
}

/** The program in the active editor or, while the view or a panel has the focus, in a visible one. */
export function currentProgram(): vscode.TextDocument | undefined {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  return editors.find((editor) => editor && isProgram(editor.document))?.document;
}

/** Not so the debugger's listings. */
function isProgram(document: vscode.TextDocument): boolean {
  return LANGUAGES.includes(document.languageId) && document.uri.scheme !== "debug";
}

type Language = keyof typeof EXTENSIONS;

/** In the usual letter cases, since a search tells them apart. */
export function extensionsOf(language: Language): string[] {
  return EXTENSIONS[language].flatMap((lower) => [
    lower,
    lower.toUpperCase(),
    lower.replace(/./, (first) => first.toUpperCase()),
  ]);
}

export const WARRIOR_FILES = `**/*.{${extensionsOf("redcode").join()}}`;

export function isFileIn(language: Language, uri: vscode.Uri): boolean {
  return isFile(uri) && EXTENSIONS[language].some((extension) => uri.path.toLowerCase().endsWith(`.${extension}`));
}

export const CONFIG_NAME = "corelab.toml";
export const CONFIG_FILES = `**/${CONFIG_NAME}`;

export function isConfig({ uri }: { uri: vscode.Uri }): boolean {
  return isFile(uri) && uri.path.endsWith(`/${CONFIG_NAME}`);
}

/** Not so the copies that a diff shows, which the server does not know. */
export function isWarrior(document: vscode.TextDocument): boolean {
  return document.languageId === "redcode" && schemes().includes(document.uri.scheme);
}

/** As `currentProgram`, for the commands that need a warrior. */
export function currentWarrior(): vscode.TextDocument {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const warrior = editors.find((editor) => editor && isWarrior(editor.document))?.document;
  if (!warrior) throw new Error("Open a Redcode file first.");
  return warrior;
}
