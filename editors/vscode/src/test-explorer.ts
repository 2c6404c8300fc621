import * as vscode from "vscode";

import type { Suite, TestResult } from "../../core/src/protocol";
import type { Debugger } from "./debugger";
import { messageOf } from "./errors";
import { isWarrior } from "./languages";
import type { Server } from "./server";
import { LineCoverage } from "./test-coverage";
import type { TestFile } from "./test-file";
import { TestFiles } from "./test-files";

/** Runs and debugs tests in any language, through the server, so that they are of the text in the editor. */
export class TestExplorer implements vscode.Disposable {
  private readonly controller = vscode.tests.createTestController("corelab", "corelab");
  private readonly files: TestFiles;

  constructor(
    server: Server,
    private readonly debug: Debugger,
  ) {
    const { controller } = this;
    const profile = controller.createRunProfile("Run", vscode.TestRunProfileKind.Run, this.run.bind(this), true);
    controller.createRunProfile("Debug", vscode.TestRunProfileKind.Debug, this.debugFirst.bind(this), true);
    const coverage = controller.createRunProfile(
      "Coverage",
      vscode.TestRunProfileKind.Coverage,
      this.run.bind(this),
      true,
    );
    coverage.loadDetailedCoverage = (_run, file) => Promise.resolve(file instanceof LineCoverage ? file.lines : []);
    this.files = new TestFiles(server, controller, profile);
    controller.refreshHandler = () => this.files.rescan();
    controller.resolveHandler = async (item) => {
      await (item ? this.files.of(item)?.ask() : this.files.scan());
    };
  }

  dispose(): void {
    this.files.dispose();
    this.controller.dispose();
  }

  private async run(request: vscode.TestRunRequest, cancellation: vscode.CancellationToken): Promise<void> {
    const { include, exclude = [] } = request;
    if (!include) await this.files.scan();
    const files = this.files
      .all()
      .filter((file) => !exclude.includes(file.item) && (include?.some((it) => this.files.of(it) === file) ?? true));
    // Old results must be withdrawn before this run starts, or VS Code would take that for the latest.
    for (const file of files) if (!cancellation.isCancellationRequested) await file.ask().catch(() => undefined);

    // A result that outlived the window could be of any text.
    const run = this.controller.createTestRun(request, undefined, false);
    const suites = new Map<TestFile, Suite>();
    for (const file of files) {
      if (cancellation.isCancellationRequested) break;
      const isWhole = include?.includes(file.item) ?? true;
      const children = [...file.item.children].map(([, item]) => item);
      const wanted = children.filter((item) => (isWhole || include?.includes(item)) && !exclude.includes(item));
      const numbers = wanted.map((item) => Number(item.id));
      try {
        const onAnswer = (suite: Suite): void => {
          report(run, file, suite, numbers);
        };
        suites.set(file, await file.ask(numbers, onAnswer, cancellation));
      } catch (error) {
        if (!run.token.isCancellationRequested)
          reportError(run, file, wanted, new vscode.TestMessage(messageOf(error)));
      }
    }
    if (request.profile?.kind === vscode.TestRunProfileKind.Coverage) reportCoverage(run, suites);
    run.end();
  }

  /** A debug session follows one test: the chosen one, or else its file's first that fails. */
  private async debugFirst(request: vscode.TestRunRequest): Promise<void> {
    const item = request.include?.[0] ?? this.files.all()[0]?.item;
    const file = item && this.files.of(item);
    if (!item || !file) return;
    const { tests } = await file.ask(item.parent ? undefined : true);
    const chosen = item.parent ? tests.filter(({ number }) => number === Number(item.id)) : tests;
    const runs = chosen.filter(({ launch }) => launch);
    const test = runs.find(({ result }) => !result?.passed) ?? runs[0];
    if (!test && chosen.length > 0 && isWarrior(await vscode.workspace.openTextDocument(file.uri))) {
      void this.offerLostRound(file.uri);
    } else {
      await this.debug.startOn(file.uri, test?.launch ?? {});
    }
  }

  private async offerLostRound(warrior: vscode.Uri): Promise<void> {
    const message = "This claim is about a score over many rounds, so there is no single run to debug.";
    if (await vscode.window.showInformationMessage(message, "Debug a Lost Round")) {
      await this.debug.startOn(warrior, { round: "lost" });
    }
  }
}

function report(run: vscode.TestRun, file: TestFile, { tests, error }: Suite, numbers: number[]): void {
  const chosen = new Set(numbers);
  const items = tests.filter(({ number }) => chosen.has(number)).map((test) => file.itemOf(test));
  if (error) reportError(run, file, items, located(error.message, file.uri, error.line));
  for (const test of tests) if (test.result) reportResult(run, file, file.itemOf(test), test.result);
}

/** Not for a file that has changed while the others ran. */
function reportCoverage(run: vscode.TestRun, suites: Map<TestFile, Suite>): void {
  for (const [file, { revision, tests }] of suites) {
    const coverage = file.isAt(revision) && LineCoverage.of(file.uri, tests);
    if (coverage) run.addCoverage(coverage);
  }
}

/** On the file itself, if it has no tests to blame. */
function reportError(run: vscode.TestRun, file: TestFile, items: vscode.TestItem[], message: vscode.TestMessage): void {
  for (const item of items.length > 0 ? items : [file.item]) {
    run.errored(item, message);
    file.judged.add(item);
  }
}

function reportResult(run: vscode.TestRun, file: TestFile, item: vscode.TestItem, result: TestResult): void {
  const { passed, summary, details, line } = result;
  run.appendOutput(`${file.item.label}, ${item.label}: ${summary}\r\n`, undefined, item);
  file.judged.add(item);
  if (passed) run.passed(item);
  else run.failed(item, located(`${summary}\n\n${details}`.trimEnd(), file.uri, line));
}

function located(text: string, uri: vscode.Uri, line: number | null): vscode.TestMessage {
  const message = new vscode.TestMessage(text);
  if (line !== null) message.location = new vscode.Location(uri, new vscode.Position(line - 1, 0));
  return message;
}
