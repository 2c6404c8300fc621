import { existsSync } from "node:fs";
import * as path from "node:path";

import * as vscode from "vscode";

const KEY = "opponents";
const MOST_OPPONENTS = 35;
const MOST_LISTED = 5000;

interface Choice extends vscode.QuickPickItem {
  /** Absent from the entry that opens a file dialog. */
  file?: string;
}

/** The warriors that F5 sets against the open one, remembered for each workspace. */
export class Opponents {
  private readonly emitter = new vscode.EventEmitter<void>();
  readonly onChange = this.emitter.event;

  constructor(private readonly memory: vscode.Memento) {}

  get files(): string[] {
    return this.memory.get<string[]>(KEY, []).filter((file) => existsSync(file));
  }

  async choose(): Promise<void> {
    const picked = await vscode.window.showQuickPick(this.choices(), {
      title: "Opponents to debug against",
      placeHolder: "Tick the opponents, or none to run alone",
      canPickMany: true,
      matchOnDescription: true,
    });
    if (!picked) return;
    const files = picked.flatMap((choice) => choice.file ?? []);
    if (files.length < picked.length) {
      const browsed = await vscode.window.showOpenDialog({ canSelectMany: true, openLabel: "Add as Opponents" });
      files.push(...(browsed ?? []).map((uri) => uri.fsPath));
    }
    if (files.length > MOST_OPPONENTS) {
      throw new Error(`A round holds at most ${MOST_OPPONENTS} opponents, and ${files.length} were chosen.`);
    }
    await this.memory.update(KEY, files);
    this.emitter.fire();
  }

  private async choices(): Promise<Choice[]> {
    const chosen = this.files;
    const found = await vscode.workspace.findFiles("**/*.{red,RED,Red,redcode}", undefined, MOST_LISTED);
    const files = new Set([...chosen, ...found.map((uri) => uri.fsPath).sort()]);
    const choices = [...files].map((file) => {
      const folder = path.dirname(vscode.workspace.asRelativePath(file));
      return {
        file,
        label: path.basename(file),
        description: folder === "." ? "" : folder,
        picked: chosen.includes(file),
      };
    });
    return [...choices, { label: "$(folder-opened) Other files…", alwaysShow: true }];
  }
}
