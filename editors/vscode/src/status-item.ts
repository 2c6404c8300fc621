import * as vscode from "vscode";

import { withoutIcons } from "./inert";
import { currentProgram } from "./languages";

export interface Look {
  icon: string;
  text: string;
  /** A string, so that VS Code reads no Markdown in it. */
  tooltip?: string;
  command?: string;
}

/** The document that the status bar speaks of. */
export function documentInView(): vscode.TextDocument | undefined {
  return vscode.window.activeTextEditor?.document ?? currentProgram();
}

export class StatusItem implements vscode.Disposable {
  private readonly item: vscode.StatusBarItem;

  constructor(id: string, name: string, priority: number) {
    this.item = vscode.window.createStatusBarItem(`corelab.${id}`, vscode.StatusBarAlignment.Right, priority);
    this.item.name = `corelab: ${name}`;
  }

  show(look: Look | undefined): void {
    if (!look) {
      this.item.hide();
      return;
    }
    this.item.text = `$(${look.icon}) ${withoutIcons(look.text)}`;
    this.item.tooltip = look.tooltip;
    this.item.command = look.command;
    this.item.show();
  }

  dispose(): void {
    this.item.dispose();
  }
}
