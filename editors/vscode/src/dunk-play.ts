import * as vscode from "vscode";

import { currentProgram } from "./languages";
import { currentFolder, exists } from "./paths";
import type { Server } from "./server";

/** Opens the file of a bundled level, and starts it with the goal and the court if the player has none yet. */
export async function playLevel(server: Server): Promise<void> {
  const { levels } = await server.ask("corelab/levels", undefined, {});
  const folder = currentFolder();
  const choices = levels.map(async ({ level, name, description, par, starter }) => {
    const file = folder && vscode.Uri.joinPath(folder, `${level}.dunk`);
    const facts = [par !== null && `par ${par}`, file && (await exists(file)) && `continue ${level}.dunk`];
    return { label: name, description: facts.filter(Boolean).join(", "), detail: description, file, starter };
  });
  const chosen = await vscode.window.showQuickPick(Promise.all(choices), {
    title: "Dunk levels",
    placeHolder: "Easiest first",
  });
  if (!chosen) return;

  const { file, starter } = chosen;
  const isNew = !file || !(await exists(file));
  if (file && isNew) await vscode.workspace.fs.writeFile(file, new TextEncoder().encode(starter));
  const document = await (file
    ? vscode.workspace.openTextDocument(file)
    : vscode.workspace.openTextDocument({ language: "dunk", content: starter }));
  const { end } = document.lineAt(document.lineCount - 1).range;
  const selection = isNew ? new vscode.Range(end, end) : undefined;
  await vscode.window.showTextDocument(document, { preview: false, selection });
}

/** The server shows the hint. */
export async function showHint(server: Server): Promise<void> {
  const program = currentProgram();
  if (program?.languageId !== "dunk") throw new Error("Open a Dunk file first.");
  await server.execute("corelab.hint", program.uri);
}
