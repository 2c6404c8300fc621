import * as vscode from "vscode";

import type { ListedVersion } from "../../core/src/protocol";
import { withoutIcons } from "./inert";
import { path } from "./naming";
import type { Server } from "./server";

const SCHEME = "corelab-baseline";

/** A warrior's earlier versions, and among them the baseline, which its score is compared with. */
export class History implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
        onDidChange: this.changes.event,
        // A diff that a reload brings back asks before its warrior is open. The warrior's first status fills it.
        provideTextDocumentContent: async ({ query, fragment }) =>
          (await this.textOf(vscode.Uri.parse(query), fragment).catch(() => null)) ?? "",
      }),
      server.onStatus(({ uri }) => {
        const copies = vscode.workspace.textDocuments.filter((it) => it.uri.scheme === SCHEME && it.uri.query === uri);
        for (const copy of copies) this.changes.fire(copy.uri);
      }),
    );
  }

  async compareWithBaseline(warrior: vscode.TextDocument): Promise<void> {
    if ((await this.textOf(warrior.uri, "")) === null) {
      throw new Error("There is no baseline to compare with on this hill yet. Use File > Save to make one.");
    }
    await showDifference(warrior, "Baseline", "");
  }

  async resetBaseline(warrior: vscode.TextDocument): Promise<void> {
    await this.server.execute("corelab.setBaseline", warrior.uri);
  }

  async show(warrior: vscode.TextDocument): Promise<void> {
    const versions = await this.server.execute("corelab.history", warrior.uri);
    if (versions.length === 0) throw new Error("There are no versions yet. Save the file to make one.");
    const picked = await vscode.window.showQuickPick(versions.map(itemOf), {
      title: `History of ${path.basename(warrior.fileName)}`,
      placeHolder: "Choose a version to compare or restore",
      matchOnDetail: true,
    });
    if (picked) await this.offerActions(warrior, picked.version);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async offerActions(warrior: vscode.TextDocument, chosen: ListedVersion): Promise<void> {
    const { number: version, title, canBeBaseline } = chosen;
    const actions = [
      {
        label: "Show the Differences",
        description: "from the present text",
        run: () => showDifference(warrior, `Version ${version}`, String(version)),
      },
      canBeBaseline && {
        label: "Make It the Baseline",
        description: "compare new scores with this version",
        run: () => this.server.execute("corelab.setBaseline", warrior.uri, { version }),
      },
      {
        label: "Restore It",
        description: "the present text stays in the history",
        run: () => this.restore(warrior, version),
      },
    ];
    await (
      await vscode.window.showQuickPick(
        actions.filter((action) => action !== false),
        { title },
      )
    )?.run();
  }

  private async restore(warrior: vscode.TextDocument, version: number): Promise<void> {
    const kept = warrior.version;
    const text = await this.server.execute("corelab.restoreVersion", warrior.uri, { version });
    if (warrior.version !== kept) throw new Error("The warrior has just changed, so try again.");
    const edit = new vscode.WorkspaceEdit();
    edit.replace(warrior.uri, warrior.validateRange(new vscode.Range(0, 0, warrior.lineCount, 0)), text);
    if (!(await vscode.workspace.applyEdit(edit))) throw new Error("The warrior could not be changed.");
  }

  /** With no number, the baseline's. */
  private async textOf(warrior: vscode.Uri, number: string): Promise<string | null> {
    if (!number) return this.server.execute("corelab.baselineText", warrior);
    const versions = await this.server.execute("corelab.history", warrior);
    return versions.find((version) => String(version.number) === number)?.text ?? null;
  }
}

function itemOf(version: ListedVersion): vscode.QuickPickItem & { version: ListedVersion } {
  const { title, news, basis, isPresent, isBaseline } = version;
  const description = [isPresent && "the present text", isBaseline && "the baseline"].filter(Boolean).join(", ");
  const detail = withoutIcons([news.replaceAll("`", ""), basis].filter(Boolean).join(" · "));
  return { label: title, description, detail, version };
}

async function showDifference({ uri, fileName }: vscode.TextDocument, name: string, number: string): Promise<void> {
  // It keeps the warrior's path, and so its colours.
  const copy = uri.with({ scheme: SCHEME, query: uri.toString(), fragment: number });
  await vscode.commands.executeCommand("vscode.diff", copy, uri, `${name} ↔ ${path.basename(fileName)}`);
}
