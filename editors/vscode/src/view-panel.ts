import * as vscode from "vscode";

import type { Place, StoryPoint, View } from "../../core/src/protocol";
import type { Requests } from "../../ui/src/run/host";
import type { Debugger } from "./debugger";
import { messageOf } from "./errors";
import { currentProgram } from "./languages";
import { DEBUG_TYPE, type LaunchFields } from "./launch-fields";
import { uriOf } from "./naming";
import { workspaceUri } from "./paths";
import type { FromWebview, ToWebview } from "./webview-messages";
import { columnBeside, type Page } from "./webview-page";

const VIEW_TYPE = "corelab.view";
const TITLES: Record<View["kind"], string> = { core: "Core", court: "Court", board: "Board" };

interface Run {
  session: vscode.DebugSession;
  view: View;
  live: boolean;
  story: StoryPoint[];
  /** Playing waits for the stop on entry, or VS Code would show that stop while the program runs. */
  autoplay: "after entry" | "now" | "no";
}

/** The webview beside the editor. It shows the active debug session, or the last one's end. */
export class ViewPanel implements vscode.Disposable {
  private readonly runs = new WeakMap<vscode.DebugSession, Run>();
  /** Kept here, as the page is lost whenever it is hidden. */
  private readonly speeds = new Map<View["kind"], number>();
  private shown: Run | undefined;
  private panel: vscode.WebviewPanel | undefined;
  /** The webview gets one picture at a time, so a slow window skips some and never falls behind. */
  private isDrawing = false;
  private hasNews = false;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly loadPage: Page,
    private readonly debug: Debugger,
  ) {
    this.subscriptions = vscode.Disposable.from(
      // No run outlives its window. Unless the view is restored and then closed, its locked column stays behind.
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel) => Promise.resolve(void panel.dispose()),
      }),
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
    const panel = vscode.window.createWebviewPanel(VIEW_TYPE, TITLES[this.shown?.view.kind ?? "core"], {
      viewColumn: columnBeside(currentProgram()),
      preserveFocus: true,
    });
    panel.webview.onDidReceiveMessage((message: FromWebview) => this.handle(message));
    panel.onDidDispose(() => (this.panel = undefined));
    this.loadPage(panel.webview);
    this.panel = panel;
  }

  /** F5 in the view. VS Code picks a debugger by the active editor, so that must be the program's. */
  async startDebugging(): Promise<void> {
    const last = this.shown?.view.threads[0]?.path;
    const program = currentProgram()?.uri ?? (last === undefined ? undefined : workspaceUri(last));
    const editor = vscode.window.visibleTextEditors.find(({ document }) => document.uri === program);
    if (program)
      await vscode.window.showTextDocument(program, { viewColumn: editor?.viewColumn ?? vscode.ViewColumn.One });
    await vscode.commands.executeCommand("workbench.action.debug.start");
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private receive(session: vscode.DebugSession, view: View): void {
    const known = this.runs.get(session);
    if (known) {
      if (view.future !== known.view.future) known.story = [];
      known.view = view;
    } else {
      const autoplay = (session.configuration as LaunchFields).__autoplay === true;
      this.shown = { session, view, live: true, story: [], autoplay: autoplay ? "after entry" : "no" };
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
    const { session, view, live, story, autoplay } = this.shown;
    this.panel.title = TITLES[view.kind];
    const speed = this.speeds.get(view.kind);
    this.post({ type: "show", session: session.id, view, live, story, speed, autoplay: autoplay === "now" });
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
          const body: unknown = await run.session.customRequest(message.command, message.arguments);
          this.post({ type: "response", id: message.id, body });
          if (message.command === "corelab/why") {
            run.story = (body as Requests["corelab/why"][1]).story;
            this.refresh();
          }
        } catch (error) {
          this.post({ type: "response", id: message.id, error: messageOf(error) });
        }
        break;
      case "openSource":
        await this.openSource(message.place);
        break;
      case "speed":
        this.speeds.set(run.view.kind, message.speed);
        break;
      case "replay":
        await this.debug.replay(run.session, run.view);
    }
  }

  private async openSource({ path, line }: Place): Promise<void> {
    const editor = vscode.window.visibleTextEditors.find((editor) => editor.viewColumn !== undefined);
    const start = new vscode.Position(line - 1, 0);
    const selection = new vscode.Range(start, start);
    await vscode.window.showTextDocument(uriOf(path), {
      viewColumn: editor?.viewColumn ?? vscode.ViewColumn.One,
      selection,
    });
  }

  private post(message: ToWebview): void {
    void this.panel?.webview.postMessage(message);
  }
}
