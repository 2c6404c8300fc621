import * as vscode from "vscode";

import type { Debugger } from "./debugger";
import { messageOf } from "./errors";
import type { Server } from "./server";
import type { Suite, TestResult } from "./server-protocol";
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
    this.files = new TestFiles(server, controller, profile);
    controller.refreshHandler = () => this.files.scan();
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
    for (const file of files) {
      if (cancellation.isCancellationRequested) break;
      const isWhole = include?.includes(file.item) ?? true;
      const children = [...file.item.children].map(([, item]) => item);
      const wanted = children.filter((item) => (isWhole || include?.includes(item)) && !exclude.includes(item));
      const numbers = wanted.map((item) => Number(item.id));
      try {
        await file.ask(numbers, (suite) => {
          report(run, file, suite, numbers);
        });
      } catch (error) {
        reportError(run, file, wanted, new vscode.TestMessage(messageOf(error)));
      }
    }
    run.end();
  }

  /** A debug session follows one test: the chosen one, or else its file's first that fails. */
  private async debugFirst(request: vscode.TestRunRequest): Promise<void> {
    const item = request.include?.[0] ?? this.files.all()[0]?.item;
    const file = item && this.files.of(item);
    if (!item || !file) return;
    const { tests } = await file.ask(item.parent ? undefined : true);
    const test = tests.find(({ number, result }) => (item.parent ? number === Number(item.id) : !result?.passed));
    // A text without a path is debugged as the program in view.
    if (file.uri.scheme !== "file") await vscode.window.showTextDocument(file.uri);
    const program = file.uri.scheme === "file" ? { program: file.uri.fsPath } : {};
    await this.debug.start({ ...program, task: test?.task ?? undefined, stopOnEntry: true });
  }
}

function report(run: vscode.TestRun, file: TestFile, { tests, error }: Suite, numbers: number[]): void {
  const chosen = new Set(numbers);
  const items = tests.filter(({ number }) => chosen.has(number)).map((test) => file.itemOf(test));
  if (error) reportError(run, file, items, located(error.message, file.uri, error.line));
  for (const test of tests) if (test.result) reportResult(run, file, file.itemOf(test), test.result);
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
  else run.failed(item, located(`${summary}\n\n${details}`, file.uri, line));
}

function located(text: string, uri: vscode.Uri, line: number | null): vscode.TestMessage {
  const message = new vscode.TestMessage(text);
  if (line !== null) message.location = new vscode.Location(uri, new vscode.Position(line - 1, 0));
  return message;
}
