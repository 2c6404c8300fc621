import * as path from "node:path";

import * as vscode from "vscode";

import type { Binary } from "./binary";
import type { Debugger } from "./debugger";
import { messageOf } from "./errors";

const DUNK_FILES = "**/*.{dunk,DUNK}";

/** One of the `tasks` of `corelab run --json`. */
interface Played {
  task: number;
  task_line: number;
  start: Record<string, number>;
  outcome: string;
  message: string;
  line: number | null;
}

/** Dunk's tasks in the Test Explorer: an item for each file, and below it one for each task. */
export class DunkTasks implements vscode.Disposable {
  private readonly controller = vscode.tests.createTestController("corelab", "Dunk tasks");
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly binary: Binary,
    private readonly debug: Debugger,
  ) {
    const { controller } = this;
    controller.resolveHandler = async (file) => {
      if (file) await this.listTasks(file);
      else for (const uri of await vscode.workspace.findFiles(DUNK_FILES)) this.itemFor(uri);
    };
    controller.createRunProfile("Run", vscode.TestRunProfileKind.Run, this.run.bind(this), true);
    controller.createRunProfile("Debug", vscode.TestRunProfileKind.Debug, this.debugFirst.bind(this), true);

    const follow = (document: vscode.TextDocument): void => {
      if (document.languageId === "dunk" && document.uri.scheme === "file")
        void this.listTasks(this.itemFor(document.uri));
    };
    const watcher = vscode.workspace.createFileSystemWatcher(DUNK_FILES);
    this.subscriptions = vscode.Disposable.from(
      controller,
      watcher,
      watcher.onDidCreate((uri) => this.itemFor(uri)),
      watcher.onDidChange((uri) => this.listTasks(this.itemFor(uri))),
      watcher.onDidDelete((uri) => {
        controller.items.delete(uri.toString());
      }),
      vscode.workspace.onDidOpenTextDocument(follow),
      vscode.workspace.onDidSaveTextDocument(follow),
    );
    vscode.workspace.textDocuments.forEach(follow);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private itemFor(uri: vscode.Uri): vscode.TestItem {
    const known = this.controller.items.get(uri.toString());
    if (known) return known;
    const file = this.controller.createTestItem(uri.toString(), path.basename(uri.fsPath), uri);
    file.canResolveChildren = true;
    this.controller.items.add(file);
    return file;
  }

  /** A file with errors keeps the tasks that it had. Running it says what is wrong. */
  private async listTasks(file: vscode.TestItem): Promise<void> {
    await this.play(file).catch(() => undefined);
  }

  /** Only corelab knows the tasks of a `;level`, and playing them is instant. So this also lists them. */
  private async play(file: vscode.TestItem): Promise<Map<vscode.TestItem, Played>> {
    const uri = vscode.Uri.parse(file.id);
    const { stdout, stderr } = await this.binary.run(["run", "--json", "--lang", "dunk", uri.fsPath]);
    if (!stdout) throw new Error(stderr);
    const { tasks } = JSON.parse(stdout) as { tasks: Played[] };
    const results = new Map(
      tasks.map((played) => {
        const id = String(played.task);
        const task = file.children.get(id) ?? this.controller.createTestItem(id, `Task ${id}`, uri);
        task.description = Object.entries(played.start)
          .map((placement) => placement.join("="))
          .join(" ");
        task.range = new vscode.Range(played.task_line - 1, 0, played.task_line - 1, 0);
        task.sortText = id.padStart(5, "0");
        return [task, played];
      }),
    );
    file.children.replace([...results.keys()]);
    return results;
  }

  private async run(request: vscode.TestRunRequest, cancellation: vscode.CancellationToken): Promise<void> {
    const run = this.controller.createTestRun(request);
    const included = request.include ?? [...this.controller.items].map(([, file]) => file);
    const isWanted = (item: vscode.TestItem): boolean => !request.exclude?.includes(item);
    for (const file of new Set(included.map((item) => item.parent ?? item).filter(isWanted))) {
      if (cancellation.isCancellationRequested) break;
      try {
        for (const [task, played] of await this.play(file)) {
          if (isWanted(task) && (included.includes(file) || included.includes(task))) report(run, task, played);
        }
      } catch (error) {
        run.errored(file, new vscode.TestMessage(messageOf(error)));
      }
    }
    run.end();
  }

  /** A debug session follows one task: the chosen one, or else its file's first that fails. */
  private async debugFirst(request: vscode.TestRunRequest): Promise<void> {
    const item = request.include?.[0] ?? [...this.controller.items][0]?.[1];
    if (!item?.uri) return;
    const results = item.parent ? [] : [...(await this.play(item))];
    const task = item.parent ? item : results.find(([, played]) => played.outcome !== "scored")?.[0];
    await this.debug.start({ program: item.uri.fsPath, task: Number(task?.id ?? 1), stopOnEntry: true });
  }
}

function report(run: vscode.TestRun, task: vscode.TestItem, { outcome, message, line }: Played): void {
  run.appendOutput(`${task.label} ${outcome}: ${message}\r\n`, undefined, task);
  if (outcome === "scored") {
    run.passed(task);
    return;
  }
  const failure = new vscode.TestMessage(`${outcome}: ${message}`);
  if (task.uri && line !== null) failure.location = new vscode.Location(task.uri, new vscode.Position(line - 1, 0));
  run.failed(task, failure);
}
