import * as path from "node:path";

import * as vscode from "vscode";

import { currentProgram } from "./languages";
import type { Opponents } from "./opponents";
import type { Server, Status } from "./server";

/** The hill or level, the opponents and the score of the program in view. */
export class StatusBar implements vscode.Disposable {
  private readonly statuses = new Map<string, Status>();
  private readonly target = createItem("target", "Hill or level", 102);
  private readonly against = createItem("opponents", "Opponents", 101);
  private readonly score = createItem("score", "Score", 100);
  private readonly subscriptions: vscode.Disposable;

  constructor(
    server: Server,
    private readonly opponents: Opponents,
  ) {
    this.against.command = "corelab.chooseOpponents";
    this.against.tooltip = "Choose the opponents to debug against";
    this.score.tooltip = "Points for each 100 rounds, and the change since the last save";
    const update = this.update.bind(this);
    this.subscriptions = vscode.Disposable.from(
      this.target,
      this.against,
      this.score,
      server.onStatus((status) => {
        this.statuses.set(vscode.Uri.parse(status.uri).toString(), status);
        update();
      }),
      vscode.workspace.onDidCloseTextDocument((document) => this.statuses.delete(document.uri.toString())),
      vscode.window.onDidChangeActiveTextEditor(update),
      opponents.onChange(update),
    );
  }

  targetOf(document: vscode.TextDocument): string | undefined {
    return this.statuses.get(document.uri.toString())?.target ?? undefined;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private update(): void {
    const document = vscode.window.activeTextEditor?.document ?? currentProgram();
    const status = document && this.statuses.get(document.uri.toString());
    const isWarrior = document?.languageId === "redcode";
    this.target.command = isWarrior ? "corelab.chooseHill" : undefined;
    this.target.tooltip = isWarrior ? "Choose the hill" : undefined;
    show(this.target, "milestone", status?.target && `${isWarrior ? "Hill" : "Level"} ${status.target}`);
    show(this.against, "organization", isWarrior ? describe(this.opponents.files) : undefined);
    show(this.score, "graph", status?.score && `Score ${status.score}`);
  }
}

function createItem(id: string, name: string, priority: number): vscode.StatusBarItem {
  const item = vscode.window.createStatusBarItem(`corelab.${id}`, vscode.StatusBarAlignment.Right, priority + 10);
  item.name = `corelab: ${name}`;
  return item;
}

function show(item: vscode.StatusBarItem, icon: string, text: string | null | undefined): void {
  if (!text) {
    item.hide();
    return;
  }
  // A name must not turn into an icon.
  item.text = `$(${icon}) ${text.replaceAll("$(", "\\$(")}`;
  item.show();
}

function describe([first, ...others]: string[]): string {
  if (first === undefined) return "Debug alone";
  return others.length === 0 ? `Debug vs ${path.basename(first)}` : `Debug vs ${others.length + 1} opponents`;
}
