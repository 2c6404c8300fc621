import * as vscode from "vscode";

import type { Move, Reload, View } from "../../core/src/protocol";
import { askAdapter } from "./ask-adapter";
import { keepingCursor } from "./cursor";
import { messageOf } from "./errors";
import { withoutLinks } from "./inert";
import { DEBUG_TYPE } from "./launch-fields";
import { isFile, pathOf } from "./naming";
import { StatusItem } from "./status-item";
import { openInputs } from "./unsaved";

/** Long enough for the rest of a Save All, or for the Restart that the save was made for. */
const SETTLING_MS = 200;

function settling(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
}

interface Run {
  view?: View;
  /** The open files as they were when the adapter last read them, by path. */
  texts: Map<string, string>;
  /** Why the last reload failed, until the run changes. */
  problem?: string;
}

/** Replays a debug session with the new code when one of its files is saved. */
export class ReloadOnSave implements vscode.Disposable {
  private readonly runs = new Map<vscode.DebugSession, Run>();
  private readonly savedByHand = new WeakSet<vscode.TextDocument>();
  private readonly warning = new StatusItem("oldCode", "Failed Reload", 200);
  private readonly progress = new StatusItem("reloading", "Reload", 201);
  private readonly subscriptions: vscode.Disposable;
  private lastReload = Promise.resolve();

  constructor() {
    this.subscriptions = vscode.Disposable.from(
      this.warning,
      this.progress,
      vscode.debug.registerDebugAdapterTrackerFactory(DEBUG_TYPE, {
        createDebugAdapterTracker: (session) => this.track(session),
      }),
      vscode.debug.onDidTerminateDebugSession((session) => {
        this.runs.delete(session);
        this.showProblem();
      }),
      vscode.workspace.onWillSaveTextDocument(({ document, reason }) => {
        if (reason === vscode.TextDocumentSaveReason.Manual) this.savedByHand.add(document);
      }),
      vscode.workspace.onDidSaveTextDocument((document) => this.followSave(document)),
      vscode.workspace.onDidRenameFiles(({ files }) =>
        this.followMoves(files.map(({ oldUri, newUri }) => ({ from: pathOf(oldUri), to: pathOf(newUri) }))),
      ),
      vscode.workspace.onDidChangeTextDocument((change) => this.followDisk(change)),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private track(session: vscode.DebugSession): vscode.DebugAdapterTracker {
    const run: Run = { texts: new Map() };
    this.runs.set(session, run);
    return {
      onWillReceiveMessage: ({ command = "" }: { command?: string }) => {
        if (!["launch", "restart", "corelab/reload"].includes(command)) return;
        run.texts = new Map(openInputs().map((document) => [pathOf(document.uri), document.getText()]));
      },
      onDidSendMessage: ({ event, body }: { event?: string; body?: View }) => {
        if (event !== "corelab/view" || !body) return;
        if (body.future !== run.view?.future) {
          run.problem = undefined;
          this.showProblem();
        }
        run.view = body;
      },
    };
  }

  /** A text that changes and is not dirty has been saved by another program. */
  private async followDisk({ document, contentChanges }: vscode.TextDocumentChangeEvent): Promise<void> {
    const isSaved = (): boolean => !document.isDirty && isFile(document.uri);
    if (this.runs.size === 0 || contentChanges.length === 0 || !isSaved()) return;
    // The first key typed into a saved file comes before the news that it is dirty.
    await settling();
    if (isSaved()) await this.followSave(document);
  }

  private async followSave(document: vscode.TextDocument): Promise<void> {
    const isByHand = this.savedByHand.delete(document);
    if (!vscode.workspace.getConfiguration("corelab").get("reloadOnSave")) return;
    await settling();
    for (const [session, run] of this.runs) {
      if (!(await uses(session, run, pathOf(document.uri)))) continue;
      this.lastReload = this.lastReload.then(async () => {
        if (run.texts.get(pathOf(document.uri)) === document.getText()) return;
        // Even a jump that is undone would misplace the keys of someone who is typing.
        await this.reload(session, run, { keepFocus: !isByHand || document.isDirty }, isByHand);
      });
    }
  }

  private async followMoves(moved: Move[]): Promise<void> {
    for (const [session, run] of this.runs) {
      const used = await Promise.all(moved.map(({ from }) => uses(session, run, from)));
      if (!used.includes(true)) continue;
      this.lastReload = this.lastReload.then(() => this.reload(session, run, { keepFocus: true, moved }, false));
    }
  }

  private async reload(session: vscode.DebugSession, run: Run, how: Reload, isByHand: boolean): Promise<void> {
    if (isByHand) this.progress.show({ icon: "sync~spin", text: "Reloading" });
    try {
      const request = (): Thenable<unknown> => askAdapter(session, "corelab/reload", how);
      await (how.keepFocus ? request() : keepingCursor(session, run.view?.running === true, request));
    } catch (error) {
      if (!this.runs.has(session)) return;
      run.problem = messageOf(error).replace(/^./, (first) => first.toUpperCase());
      this.showProblem();
      // Auto Save also saves lines that are half typed.
      if (isByHand) void vscode.window.showWarningMessage(withoutLinks(run.problem));
    } finally {
      this.progress.show(undefined);
    }
  }

  private showProblem(): void {
    const tooltip = [...this.runs.values()].find((run) => run.problem)?.problem;
    const look = { icon: "warning", text: "Running old code", tooltip, command: "workbench.actions.view.problems" };
    this.warning.show(tooltip ? look : undefined);
  }
}

async function uses(session: vscode.DebugSession, run: Run, path: string): Promise<boolean> {
  // A session that is ending gives no answer.
  const use = run.view && (await askAdapter(session, "corelab/uses", { path }).catch(() => undefined));
  return use?.isUsed === true;
}
