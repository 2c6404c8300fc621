import * as vscode from "vscode";

import type { Suite, Test } from "../../core/src/protocol";
import { withoutIcons } from "./inert";
import { identityOf, path, pathOf, uriOf } from "./naming";
import { documentAt } from "./paths";
import type { Server } from "./server";
import { watchFiles } from "./watch-files";

/** Keystrokes closer together than this are followed as one. */
const SETTLING_MS = 150;

/** One file's tests, as its text stands in the editor. Their results last only as long as they are true. */
export class TestFile implements vscode.Disposable {
  /** Those that show a result. */
  readonly judged = new Set<vscode.TestItem>();
  private revision: string | undefined;
  private inputs: string[] = [];
  private outsideWatchers: vscode.Disposable[] = [];
  private lastQuestion: Promise<unknown> = Promise.resolve();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isDisposed = false;

  constructor(
    readonly uri: vscode.Uri,
    readonly item: vscode.TestItem,
    private readonly server: Server,
    private readonly controller: vscode.TestController,
    private readonly profile: vscode.TestRunProfile,
  ) {}

  /** Lists the tests, and runs those asked for. Questions wait for each other, so an old answer never comes last. */
  ask(run?: true | number[], report?: (suite: Suite) => void, cancellation?: vscode.CancellationToken): Promise<Suite> {
    const answer = this.lastQuestion.then(async () => {
      await documentAt(this.uri);
      const suite = await this.server.ask("corelab/tests", this.uri, { run }, cancellation);
      if (this.isDisposed) return suite;
      if (suite.revision !== this.revision) this.show(suite);
      report?.(suite);
      return suite;
    });
    this.lastQuestion = answer.catch(() => {
      // Without an answer, nothing says that the results still hold.
      this.revision &&= "unknown";
      this.forgetResults();
    });
    return answer;
  }

  isAt(revision: string): boolean {
    return !this.isDisposed && this.revision === revision;
  }

  refreshSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.ask().catch(() => undefined), SETTLING_MS);
  }

  /** Whether a change to this file or folder could change the tests that are listed. */
  restsOn(changed: vscode.Uri): boolean {
    const places = this.revision === undefined ? [] : [pathOf(this.uri), ...this.inputs];
    return places.some((place) => (place + path.sep).startsWith(pathOf(changed) + path.sep));
  }

  itemOf(test: Test): vscode.TestItem {
    const id = String(test.number);
    return this.item.children.get(id) ?? this.controller.createTestItem(id, test.name, this.uri);
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
    this.forgetResults();
    this.watch([]);
  }

  private show({ revision, inputs, tests }: Suite): void {
    this.forgetResults();
    this.revision = revision;
    this.watch(inputs);
    const items = tests.map((test) =>
      Object.assign(this.itemOf(test), {
        label: withoutIcons(test.name),
        description: test.description,
        range: new vscode.Range(test.line - 1, 0, test.line - 1, 0),
        sortText: String(test.number).padStart(5, "0"),
      }),
    );
    this.item.children.replace(items);
  }

  /**
   * VS Code only fades a result that is invalidated, and it is still green. A run that skips the test replaces it, and
   * closes its coverage.
   */
  private forgetResults(): void {
    if (this.judged.size === 0) return;
    this.controller.invalidateTestResults(this.item);
    const request = new vscode.TestRunRequest([this.item], undefined, this.profile, false, true);
    const run = this.controller.createTestRun(request, "Changed since the last run", false);
    for (const item of this.judged) run.skipped(item);
    this.judged.clear();
    run.end();
  }

  private watch(inputs: string[]): void {
    this.inputs = [...new Set(inputs.flatMap((input) => [path.resolve(input), identityOf(input)]))];
    for (const watcher of this.outsideWatchers) watcher.dispose();
    const outside = this.inputs.filter((input) => !vscode.workspace.getWorkspaceFolder(uriOf(input)));
    this.outsideWatchers = [...new Set(outside.map((input) => path.dirname(input)))].map((folder) =>
      watchFiles(new vscode.RelativePattern(uriOf(folder), "*"), (changed) => {
        if (this.restsOn(changed)) this.refreshSoon();
      }),
    );
  }
}
