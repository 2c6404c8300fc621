import { existsSync, statSync } from "node:fs";
import * as path from "node:path";

import * as vscode from "vscode";

import { withoutIcons } from "./inert";
import { SCHEMES } from "./languages";
import type { Server } from "./server";
import { TestFile, watchFiles } from "./test-file";

/** The languages that have tests, each with its files' extension. */
const TESTED = new Map([["dunk", "dunk"]]);
const EXTENSIONS = [...TESTED.values()].flatMap((extension) => [extension, extension.toUpperCase()]);
/** Moving a folder or changing branch makes a burst of events. */
const SETTLING_MS = 200;

/** Keeps an entry in the Test Explorer for each file with tests that is in the workspace or open, and for no other. */
export class TestFiles implements vscode.Disposable {
  private readonly files = new Map<string, TestFile>();
  private readonly subscriptions: vscode.Disposable;
  private lastScan = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly server: Server,
    private readonly controller: vscode.TestController,
    private readonly profile: vscode.TestRunProfile,
  ) {
    const follow = this.follow.bind(this);
    // A folder that moves is one event, which a pattern for its files would miss.
    const watcher = watchFiles("**/*", follow);
    this.subscriptions = vscode.Disposable.from(
      watcher,
      watcher.onDidCreate((uri) => {
        if (couldHoldTests(uri)) this.scanSoon();
      }),
      watcher.onDidDelete((uri) => {
        if (this.all().some((file) => file.uri.path.startsWith(uri.path))) this.scanSoon();
      }),
      vscode.workspace.onDidChangeWorkspaceFolders(this.scanSoon.bind(this)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        follow(document.uri);
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => {
        if (this.files.has(uri.toString())) this.scanSoon();
      }),
      // It comes whenever the server has read an open file anew, for whatever reason.
      server.onStatus((status) => {
        const uri = vscode.Uri.parse(status.uri).toString();
        const document = vscode.workspace.textDocuments.find((open) => open.uri.toString() === uri);
        if (document && isTested(document)) this.add(document.uri).refreshSoon();
      }),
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
      const found = await vscode.workspace.findFiles(`**/*.{${EXTENSIONS.join(",")}}`);
      const open = vscode.workspace.textDocuments.filter(isTested).map(({ uri }) => uri);
      const present = new Set([...found, ...open].map((uri) => this.add(uri)));
      for (const file of this.all().filter((file) => !present.has(file))) {
        file.dispose();
        this.files.delete(file.item.id);
        this.controller.items.delete(file.item.id);
      }
    };
    this.lastScan = this.lastScan.then(scan, scan);
    return this.lastScan;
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

/** A document can stay open after its file has gone. */
function isTested({ languageId, uri, isUntitled }: vscode.TextDocument): boolean {
  return TESTED.has(languageId) && SCHEMES.includes(uri.scheme) && (isUntitled || existsSync(uri.fsPath));
}

function couldHoldTests({ fsPath }: vscode.Uri): boolean {
  try {
    return EXTENSIONS.includes(path.extname(fsPath).slice(1)) || statSync(fsPath).isDirectory();
  } catch {
    return false;
  }
}
