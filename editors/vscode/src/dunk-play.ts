import { existsSync } from "node:fs";

import * as vscode from "vscode";

import type { Binary } from "./binary";
import { currentProgram } from "./languages";
import type { Server } from "./server";

/** One of the `levels` of `corelab levels --json`. */
interface Level {
  level: string;
  name: string;
  description: string;
  par: number | null;
  starter: string;
}

/** Opens the file of a bundled level, and starts it with the goal and the court if the player has none yet. */
export async function playLevel(binary: Binary): Promise<void> {
  // The server answers only about an open file, and a newcomer has none.
  const { levels } = JSON.parse((await binary.run(["levels", "--json"])).stdout) as { levels: Level[] };
  const folder = currentFolder();
  const choices = levels.map(({ level, name, description, par, starter }) => {
    const file = folder && vscode.Uri.joinPath(folder, `${level}.dunk`);
    const facts = [par !== null && `par ${par}`, file && existsSync(file.fsPath) && `continue ${level}.dunk`];
    return { label: name, description: facts.filter(Boolean).join(", "), detail: description, file, starter };
  });
  const chosen = await vscode.window.showQuickPick(choices, { title: "Dunk levels", placeHolder: "Easiest first" });
  if (!chosen) return;

  const { file, starter } = chosen;
  const isNew = !file || !existsSync(file.fsPath);
  if (file && isNew) await vscode.workspace.fs.writeFile(file, Buffer.from(starter));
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

function currentFolder(): vscode.Uri | undefined {
  const active = vscode.window.activeTextEditor?.document.uri;
  return ((active && vscode.workspace.getWorkspaceFolder(active)) ?? vscode.workspace.workspaceFolders?.[0])?.uri;
}
