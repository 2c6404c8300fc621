import * as path from "node:path";

import * as vscode from "vscode";

import { CONFIG_FILES, isWarriorFile } from "./languages";
import { identityOf, isWithin } from "./paths";
import type { Lineup } from "./server-protocol";
import { watchFiles } from "./watch-files";

/** Tells of each change to a warrior's corelab.toml or opponents, whether it is typed or on disk. */
export class ReportInputs implements vscode.Disposable {
  private places: string[] = [];
  private watchers: vscode.Disposable[] = [];
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly warrior: vscode.Uri,
    private readonly onChange: () => void,
  ) {
    this.subscriptions = vscode.Disposable.from(
      watchFiles("**/*", this.follow.bind(this)),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0 && document.uri.scheme === "file") this.follow(document.uri);
      }),
    );
  }

  /** Those outside the workspace need watchers of their own. */
  watch({ config, configured }: Lineup): void {
    const places = [...configured, ...(config ? [config] : [])];
    if (places.join("\n") === this.places.join("\n")) return;
    this.places = places;
    vscode.Disposable.from(...this.watchers).dispose();
    const outside = places.filter((place) => !vscode.workspace.getWorkspaceFolder(vscode.Uri.file(place)));
    const patterns = [
      ...Array.from(new Set(outside.map((place) => path.dirname(place))), (folder) => [folder, "*"] as const),
      ...outside.filter((place) => !path.extname(place)).map((folder) => [folder, "**/*"] as const),
    ];
    this.watchers = patterns.map(([folder, glob]) =>
      watchFiles(new vscode.RelativePattern(vscode.Uri.file(folder), glob), this.follow.bind(this)),
    );
  }

  dispose(): void {
    vscode.Disposable.from(this.subscriptions, ...this.watchers).dispose();
  }

  private follow({ fsPath: changed }: vscode.Uri): void {
    const isConfig = path.basename(changed) === path.basename(CONFIG_FILES.pattern);
    if (isConfig ? isWithin(this.warrior.fsPath, path.dirname(changed)) : this.holdsOpponents(changed)) this.onChange();
  }

  private holdsOpponents(changed: string): boolean {
    // It may lie among its opponents, and saving it changes nothing.
    if (identityOf(changed) === identityOf(this.warrior.fsPath)) return false;
    const couldBeListed = isWarriorFile(vscode.Uri.file(changed)) || !path.extname(changed);
    return this.places.some((place) => isWithin(place, changed) || (couldBeListed && isWithin(changed, place)));
  }
}
