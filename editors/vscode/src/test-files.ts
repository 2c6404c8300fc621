import * as vscode from "vscode";

import { withoutIcons } from "./inert";
import { isFileIn } from "./languages";
import { exists } from "./paths";
import type { Server } from "./server";
import { TestFile } from "./test-file";
import { couldHoldTests, hasTests, TestSearch } from "./test-search";
import { watchFiles } from "./watch-files";

/** Moving a folder or changing branch makes a burst of events. */
const SETTLING_MS = 200;

/** Keeps an entry in the Test Explorer for each file with tests that is in the workspace or open, and for no other. */
export class TestFiles implements vscode.Disposable {
  private readonly files = new Map<string, TestFile>();
  private readonly search = new TestSearch();
  private readonly subscriptions: vscode.Disposable;
  private lastScan = Promise.resolve();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly server: Server,
    private readonly controller: vscode.TestController,
    private readonly profile: vscode.TestRunProfile,
  ) {
    const follow = this.follow.bind(this);
    // A folder that moves is one event, which a pattern for its files would miss.
    const watcher = watchFiles("**/*", (uri) => {
      this.search.forget(uri);
      follow(uri);
    });
    this.subscriptions = vscode.Disposable.from(
      watcher,
      watcher.onDidCreate(async (uri) => {
        if (await couldHoldTests(uri)) this.scanSoon();
      }),
      watcher.onDidChange((uri) => {
        if (isFileIn("redcode", uri)) this.scanSoon();
      }),
      watcher.onDidDelete((uri) => {
        if (this.all().some((file) => file.uri.path.startsWith(uri.path))) this.scanSoon();
      }),
      vscode.workspace.onDidChangeWorkspaceFolders(this.scanSoon.bind(this)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        follow(document.uri);
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => {
        // Its file may have the claims that its unsaved text had lost.
        if (this.files.has(uri.toString()) || isFileIn("redcode", uri)) this.scanSoon();
      }),
      // It comes whenever the server has read an open file anew, for whatever reason.
      server.onStatus(({ uri }) => this.followText(uri)),
    );
  }

  all(): TestFile[] {
    return [...this.files.values()];
  }

  /** The file of a test, or of its own entry. */
  of(item: vscode.TestItem): TestFile | undefined {
    return this.files.get((item.parent ?? item).id);
  }

  scan(): Promise<void> {
    const scan = async (): Promise<void> => {
      const present = new Set((await this.search.all()).map((uri) => this.add(uri)));
      for (const file of this.all()) if (!present.has(file)) this.remove(file);
    };
    this.lastScan = this.lastScan.then(scan, scan);
    return this.lastScan;
  }

  /** Trusts nothing that was read before. */
  rescan(): Promise<void> {
    this.search.forgetAll();
    return this.scan();
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(this.subscriptions, ...this.all()).dispose();
  }

  private scanSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.scan(), SETTLING_MS);
  }

  private follow(changed: vscode.Uri): void {
    for (const file of this.all()) if (file.restsOn(changed)) file.refreshSoon();
  }

  private async followText(uri: string): Promise<void> {
    const document = vscode.workspace.textDocuments.find((open) => open.uri.toString() === uri);
    if (!document) return;
    // A document can stay open after its file has gone.
    const isPresent = document.isUntitled || (hasTests(document) && (await exists(document.uri)));
    const listed = this.files.get(uri);
    if (document.isClosed) return;
    if (isPresent && hasTests(document)) this.add(document.uri).refreshSoon();
    else if (listed) this.remove(listed);
  }

  private remove(file: TestFile): void {
    file.dispose();
    this.files.delete(file.item.id);
    this.controller.items.delete(file.item.id);
  }

  private add(uri: vscode.Uri): TestFile {
    // The whole path from the workspace, since a result is shown without its entry's description.
    const label = withoutIcons(vscode.workspace.asRelativePath(uri));
    let file = this.files.get(uri.toString());
    if (!file) {
      const item = this.controller.createTestItem(uri.toString(), label, uri);
      item.canResolveChildren = true;
      this.controller.items.add(item);
      file = new TestFile(uri, item, this.server, this.controller, this.profile);
      this.files.set(item.id, file);
    }
    file.item.label = label;
    return file;
  }
}
