import * as vscode from "vscode";

import type { Advice } from "../../core/src/protocol";
import type { Debugger } from "./debugger";
import { WarriorReport } from "./warrior-report";
import { withoutLinks } from "./inert";
import { showError } from "./messages";
import { path, pathOf, uriOf } from "./naming";
import { documentAt, isWithin } from "./paths";
import type { Server } from "./server";
import type { FromReportPage, ToReportPage } from "./webview-messages";
import { columnBeside, type Page } from "./webview-page";

const VIEW_TYPE = "corelab.report";

/** The webview that shows one warrior's report. */
export class ReportPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private live: WarriorReport | undefined;
  /** By warrior. */
  private readonly advice = new Map<string, Advice>();
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly loadPage: Page,
    private readonly server: Server,
    private readonly debug: Debugger,
  ) {
    this.subscriptions = vscode.Disposable.from(
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, { deserializeWebviewPanel: this.restore.bind(this) }),
      server.onAdvice(this.hear.bind(this)),
      server.onRestart(() => {
        this.advice.clear();
        this.post({ type: "advice", advice: null });
      }),
      // Its text is gone, or has a file's name now.
      vscode.workspace.onDidCloseTextDocument(({ uri, isUntitled }) => {
        if (isUntitled && this.isOf(uri)) this.panel?.dispose();
      }),
      vscode.workspace.onDidRenameFiles(({ files }) => {
        for (const { oldUri, newUri } of files) this.followMove(pathOf(oldUri), pathOf(newUri));
      }),
    );
  }

  open(warrior: vscode.TextDocument, preserveFocus = false): void {
    if (this.panel) this.panel.reveal(undefined, preserveFocus);
    const options = { retainContextWhenHidden: true, enableFindWidget: true };
    const panel =
      this.panel ??
      this.adopt(
        vscode.window.createWebviewPanel(
          VIEW_TYPE,
          "Report",
          { viewColumn: columnBeside(warrior), preserveFocus },
          options,
        ),
      );
    if (!this.isOf(warrior.uri)) this.follow(panel, warrior.uri);
  }

  /** A search shows itself here, whatever has started it. A part goes straight into the text, and needs no view. */
  private hear(advice: Advice): void {
    const [warrior, before] = [vscode.Uri.parse(advice.uri), this.advice.get(advice.uri)?.search];
    this.advice.set(advice.uri, advice);
    if (this.isOf(warrior)) this.post({ type: "advice", advice });
    const document = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === advice.uri);
    if (document && advice.search && !before) keepOpen(document);
    if (!document || (this.isOf(warrior) && this.panel?.visible)) return;
    if (advice.search?.hasView && !before) this.open(document, true);
    else if (before?.hasView && !advice.search) void this.offerToOpen(document);
  }

  private async offerToOpen(warrior: vscode.TextDocument): Promise<void> {
    const message = withoutLinks(`The search for ${path.basename(warrior.fileName)} has ended.`);
    if (await vscode.window.showInformationMessage(message, "Show the Result")) this.open(warrior);
  }

  dispose(): void {
    this.live?.dispose();
    this.subscriptions.dispose();
  }

  private isOf(warrior: vscode.Uri): boolean {
    return this.live?.warrior.toString() === warrior.toString();
  }

  /** Of a file or a folder. */
  private followMove(from: string, to: string): void {
    const warrior = this.live && pathOf(this.live.warrior);
    if (!this.panel || !warrior || !isWithin(warrior, from)) return;
    this.follow(this.panel, uriOf(path.join(to, path.relative(from, warrior))));
  }

  /** After the window is loaded again. A panel that was hidden comes late, and may find another in its place. */
  private async restore(panel: vscode.WebviewPanel, state: { warrior?: string } | undefined): Promise<void> {
    const warrior = state?.warrior
      ? await vscode.workspace.openTextDocument(vscode.Uri.parse(state.warrior)).then(undefined, () => undefined)
      : undefined;
    if (warrior && !this.panel) this.follow(this.adopt(panel), warrior.uri);
    else panel.dispose();
  }

  private adopt(panel: vscode.WebviewPanel): vscode.WebviewPanel {
    panel.webview.onDidReceiveMessage((message: FromReportPage) => this.handle(message).catch(showError));
    panel.onDidChangeViewState(() => this.live?.setWatched(panel.visible));
    panel.onDidDispose(() => {
      this.live?.dispose();
      this.panel = this.live = undefined;
    });
    this.loadPage(panel.webview);
    return (this.panel = panel);
  }

  private follow(panel: vscode.WebviewPanel, warrior: vscode.Uri): void {
    this.live?.dispose();
    panel.title = `Report: ${path.basename(pathOf(warrior))}`;
    this.live = new WarriorReport(warrior, this.server, {
      onReport: (report) => {
        this.post({ type: "report", warrior: warrior.toString(), report });
      },
      onStanding: (standing) => {
        this.post({ type: "standing", standing });
      },
    });
    this.postAll(this.live);
    this.live.setWatched(panel.visible);
  }

  private async handle(message: FromReportPage): Promise<void> {
    const { live } = this;
    if (!live) return;
    switch (message.type) {
      case "ready":
        this.postAll(live);
        break;
      case "retry":
        live.renew();
        break;
      case "cancel":
        live.cancel();
        break;
      case "goTo":
        await showSource(live.warrior, new vscode.Range(message.line - 1, 0, message.line - 1, 0));
        break;
      case "debug":
        await showSource(live.warrior);
        await this.debug.startOn(live.warrior, message.launch);
        break;
      case "advice":
        // The server knows only of documents that are open.
        await documentAt(live.warrior);
        // With the focus in the text, Undo takes the change back.
        if (message.command === "corelab.takeChanges") await showSource(live.warrior);
        await this.server.execute(message.command, live.warrior, message.options);
        break;
      case "command":
        // The commands are about the warrior in view.
        await showSource(live.warrior);
        await vscode.commands.executeCommand(`corelab.${message.command}`);
    }
  }

  private postAll({ warrior, report, standing }: WarriorReport): void {
    this.post({ type: "report", warrior: warrior.toString(), report });
    this.post({ type: "standing", standing });
    this.post({ type: "advice", advice: this.advice.get(warrior.toString()) ?? null });
  }

  private post(message: ToReportPage): void {
    void this.panel?.webview.postMessage(message);
  }
}

/** The next click in the Explorer would close a preview, and its search with it. */
function keepOpen(document: vscode.TextDocument): void {
  const viewColumn = vscode.window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn;
  if (viewColumn) void vscode.window.showTextDocument(document, { viewColumn, preview: false, preserveFocus: true });
}

async function showSource(uri: vscode.Uri, selection?: vscode.Range): Promise<void> {
  const editor = vscode.window.visibleTextEditors.find(
    ({ document, viewColumn }) => viewColumn !== undefined && document.uri.toString() === uri.toString(),
  );
  const viewColumn = editor?.viewColumn ?? vscode.ViewColumn.One;
  await vscode.window.showTextDocument(await documentAt(uri), { viewColumn, selection });
}
