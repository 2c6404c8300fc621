import * as vscode from "vscode";

import { path } from "./naming";
import type { Server } from "./server";

const SCHEME = "corelab-baseline";

/** The text that a warrior's score is compared with. */
export class Baseline implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
        onDidChange: this.changes.event,
        // A diff that a reload brings back asks before its warrior is open. The warrior's first status fills it.
        provideTextDocumentContent: async ({ query }) =>
          (await this.textOf(vscode.Uri.parse(query)).catch(() => null)) ?? "",
      }),
      server.onStatus(({ uri }) => {
        this.changes.fire(baselineUri(vscode.Uri.parse(uri)));
      }),
    );
  }

  async compare({ uri, fileName }: vscode.TextDocument): Promise<void> {
    if ((await this.textOf(uri)) === null) throw new Error("There is no baseline on this hill yet. Saving makes one.");
    await vscode.commands.executeCommand("vscode.diff", baselineUri(uri), uri, `Baseline ↔ ${path.basename(fileName)}`);
  }

  async reset(warrior: vscode.TextDocument): Promise<void> {
    await this.server.execute("corelab.setBaseline", warrior.uri);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private textOf(warrior: vscode.Uri): Promise<string | null> {
    return this.server.execute("corelab.baselineText", warrior);
  }
}

/** It keeps the warrior's path, and so its colours. */
function baselineUri(warrior: vscode.Uri): vscode.Uri {
  return warrior.with({ scheme: SCHEME, query: warrior.toString() });
}
