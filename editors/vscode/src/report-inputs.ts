import * as vscode from "vscode";

import type { Lineup } from "../../core/src/protocol";
import { CONFIG_NAME, isWarriorFile } from "./languages";
import { identityOf, isFile, path, pathOf, uriOf } from "./naming";
import { isWithin } from "./paths";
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
        if (contentChanges.length > 0 && isFile(document.uri)) this.follow(document.uri);
      }),
    );
  }

  /** `claimed` are the files that its claims rest on. Those outside the workspace need watchers of their own. */
  watch({ config, configured }: Lineup, claimed: string[]): void {
    const places = [...configured, ...claimed, ...(config ? [config] : [])];
    if (places.join("\n") === this.places.join("\n")) return;
    this.places = places;
    vscode.Disposable.from(...this.watchers).dispose();
    const outside = places.filter((place) => !vscode.workspace.getWorkspaceFolder(uriOf(place)));
    const patterns = [
      ...Array.from(new Set(outside.map((place) => path.dirname(place))), (folder) => [folder, "*"] as const),
      ...outside.filter((place) => !path.extname(place)).map((folder) => [folder, "**/*"] as const),
    ];
    this.watchers = patterns.map(([folder, glob]) =>
      watchFiles(new vscode.RelativePattern(uriOf(folder), glob), this.follow.bind(this)),
    );
  }

  dispose(): void {
    vscode.Disposable.from(this.subscriptions, ...this.watchers).dispose();
  }

  private follow(uri: vscode.Uri): void {
    const changed = pathOf(uri);
    const isConfig = path.basename(changed) === CONFIG_NAME;
    if (isConfig ? isWithin(pathOf(this.warrior), path.dirname(changed)) : this.holdsOpponents(changed))
      this.onChange();
  }

  private holdsOpponents(changed: string): boolean {
    // It may lie among its opponents, and saving it changes nothing.
    if (identityOf(changed) === identityOf(pathOf(this.warrior))) return false;
    const couldBeListed = isWarriorFile(uriOf(changed)) || !path.extname(changed);
    return this.places.some((place) => isWithin(place, changed) || (couldBeListed && isWithin(changed, place)));
  }
}
