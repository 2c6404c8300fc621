import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";

import * as vscode from "vscode";

import { DEBUG_TYPE, type LaunchFields } from "./debugger";
import { messageOf } from "./errors";
import type { FromWebview, Place, ToWebview, View } from "./protocol";

const TITLES: Record<View["kind"], string> = { core: "Core", court: "Court", board: "Board" };

interface Run {
  session: vscode.DebugSession;
  view: View;
  live: boolean;
  /** Playing waits for the stop on entry, or VS Code would show that stop while the program runs. */
  autoplay: "after entry" | "now" | "no";
}

/** The webview beside the editor. It shows the active debug session, or the last one's end. */
export class ViewPanel implements vscode.Disposable {
  private readonly runs = new WeakMap<vscode.DebugSession, Run>();
  private shown: Run | undefined;
  private panel: vscode.WebviewPanel | undefined;
  /** The webview gets one picture at a time, so a slow window skips some and never falls behind. */
  private isDrawing = false;
  private hasNews = false;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly extensionUri: vscode.Uri) {
    this.subscriptions = vscode.Disposable.from(
      vscode.debug.registerDebugAdapterTrackerFactory(DEBUG_TYPE, {
        createDebugAdapterTracker: (session) => ({
          onDidSendMessage: (message: { event?: string; body?: View }) => {
            if (message.event !== "corelab/view" || !message.body) return;
            this.receive(session, message.body);
            // VS Code would carry every picture to its window and back, and make Pause queue behind them.
            delete message.body;
          },
        }),
      }),
      vscode.debug.onDidChangeActiveDebugSession((session) => {
        this.shown = (session && this.runs.get(session)) ?? this.shown;
        this.refresh();
      }),
      vscode.debug.onDidChangeActiveStackItem((item) => {
        const run = item instanceof vscode.DebugStackFrame ? this.runs.get(item.session) : undefined;
        if (run?.autoplay !== "after entry") return;
        run.autoplay = "now";
        this.refresh();
      }),
      vscode.debug.onDidTerminateDebugSession((session) => {
        const run = this.runs.get(session);
        if (run) run.live = false;
        this.refresh();
      }),
    );
  }

  open(): void {
    if (this.panel) {
      this.panel.reveal(undefined, true);
      return;
    }
    const localResourceRoots = ["dist", "media"].map((folder) => vscode.Uri.joinPath(this.extensionUri, folder));
    const panel = vscode.window.createWebviewPanel(
      "corelab.view",
      TITLES[this.shown?.view.kind ?? "core"],
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, localResourceRoots },
    );
    panel.webview.onDidReceiveMessage((message: FromWebview) => this.handle(message));
    panel.onDidDispose(() => (this.panel = undefined));
    panel.webview.html = readFileSync(vscode.Uri.joinPath(this.extensionUri, "media/view.html").fsPath, "utf8")
      .replaceAll("{{nonce}}", randomUUID())
      .replaceAll("{{source}}", panel.webview.cspSource)
      .replaceAll("{{root}}", panel.webview.asWebviewUri(this.extensionUri).toString());
    this.panel = panel;
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.panel?.dispose();
  }

  private receive(session: vscode.DebugSession, view: View): void {
    const known = this.runs.get(session);
    if (known) {
      known.view = view;
    } else {
      const autoplay = (session.configuration as LaunchFields).__autoplay === true;
      this.shown = { session, view, live: true, autoplay: autoplay ? "after entry" : "no" };
      this.runs.set(session, this.shown);
      if (autoplay || vscode.workspace.getConfiguration("corelab").get("openViewOnDebug")) this.open();
    }
    if (this.shown?.session === session) this.refresh();
  }

  private refresh(): void {
    this.hasNews = true;
    if (!this.panel || !this.shown || this.isDrawing) return;
    this.hasNews = false;
    this.isDrawing = true;
    const { session, view, live, autoplay } = this.shown;
    this.panel.title = TITLES[view.kind];
    this.post({ type: "show", session: session.id, view, live, autoplay: autoplay === "now" });
  }

  private async handle(message: FromWebview): Promise<void> {
    const run = this.shown;
    if (!run) return;
    switch (message.type) {
      case "ready":
      case "drawn":
        this.isDrawing = false;
        if (message.type === "ready" || this.hasNews) this.refresh();
        break;
      case "request":
        if (message.command === "corelab/play") run.autoplay = "no";
        try {
          this.post({
            type: "response",
            id: message.id,
            body: await run.session.customRequest(message.command, message.arguments),
          });
        } catch (error) {
          this.post({ type: "response", id: message.id, error: messageOf(error) });
        }
        break;
      case "openSource":
        await this.openSource(message.place);
        break;
      case "replay": {
        const { workspaceFolder, configuration } = run.session;
        await vscode.debug.startDebugging(workspaceFolder, {
          ...configuration,
          noDebug: false,
          stopOnEntry: true,
          __autoplay: true,
        });
      }
    }
  }

  private async openSource({ path, line }: Place): Promise<void> {
    const editor = vscode.window.visibleTextEditors.find((editor) => editor.viewColumn !== undefined);
    const start = new vscode.Position(line - 1, 0);
    const selection = new vscode.Range(start, start);
    await vscode.window.showTextDocument(vscode.Uri.file(path), {
      viewColumn: editor?.viewColumn ?? vscode.ViewColumn.One,
      selection,
    });
  }

  private post(message: ToWebview): void {
    void this.panel?.webview.postMessage(message);
  }
}
