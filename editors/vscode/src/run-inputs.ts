import * as vscode from "vscode";

import type { View } from "../../core/src/protocol";
import { isConfig } from "./languages";
import { identityOf, path, pathOf, uriOf } from "./naming";
import { isWithin } from "./paths";

/** Whether a run is made from this file: as a program, an opponent, a level or a corelab.toml. */
export async function isInputOf(view: View, document: vscode.TextDocument): Promise<boolean> {
  const saved = pathOf(document.uri);
  const programs = view.threads.map((thread) => thread.path);
  if (isConfig(document)) {
    return programs.some((program) => isWithin(program, path.dirname(saved)));
  }
  const levels = view.kind === "court" ? await Promise.all(programs.map(levelsOf)) : [];
  return [...programs, ...levels.flat()].some((file) => identityOf(file) === identityOf(saved));
}

async function levelsOf(program: string): Promise<string[]> {
  const text = (await vscode.workspace.openTextDocument(uriOf(program))).getText();
  const names = Array.from(text.matchAll(/^[ \t]*;level[ \t]+(.+)/gim), ([, name = ""]) => name.trim());
  return names.map((name) => path.resolve(path.dirname(program), name));
}
