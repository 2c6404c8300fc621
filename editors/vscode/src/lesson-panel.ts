import * as vscode from "vscode";

import type { Debugger } from "./debugger";
import { messageOf } from "./errors";
import type { LessonFile, LessonFiles } from "./lesson-files";
import { showError } from "./messages";
import { pathOf } from "./naming";
import { documentAt, exists, isWithin } from "./paths";
import type { Server } from "./server";
import type { FromLessonPage, ToLessonPage } from "./webview-messages";
import { columnBeside, type Page } from "./webview-page";

/** A pause in typing. */
const SETTLING_MS = 400;

/** The webview of the course. It shows the lesson whose file was last in view. */
export class LessonPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly registrations = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(this.followEdit.bind(this)),
    vscode.workspace.onDidRenameFiles((event) => this.files.followRenames(event)),
    vscode.workspace.onDidDeleteFiles(this.followDeletion.bind(this)),
    vscode.window.onDidChangeActiveTextEditor((editor) => this.panel && this.follow(editor?.document)),
    vscode.debug.onDidTerminateDebugSession(this.followDebugger.bind(this)),
    vscode.window.registerWebviewPanelSerializer("corelab.lesson", { deserializeWebviewPanel: this.revive.bind(this) }),
  );

  constructor(
    private readonly loadPage: Page,
    private readonly server: Server,
    private readonly files: LessonFiles,
    private readonly debug: Debugger,
  ) {}

  /** Shows the lesson of the file in view, or else the last one, or else the first that is not solved. */
  async learn(): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    const name = await this.files.lessonOf(document);
    if (document && name) {
      await this.show({ uri: document.uri, name });
      this.reveal(document);
    } else {
      await this.open(this.files.last?.name);
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.registrations.dispose();
  }

  private async open(name: string | undefined): Promise<void> {
    const file = await this.files.start(name);
    if (!file) return;
    await this.show(file);
    this.reveal(await this.edit(file.uri));
  }

  /** Puts a file in front, beside the panel. */
  private async edit(uri: vscode.Uri): Promise<vscode.TextDocument> {
    const viewColumn = this.panel?.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
    return (await vscode.window.showTextDocument(await documentAt(uri), { preview: false, viewColumn })).document;
  }

  private async follow(document: vscode.TextDocument | undefined): Promise<void> {
    if (!document || this.isShown(document.uri)) return;
    // It fails if the document has been closed meanwhile, and then there is nothing to follow.
    const name = await this.files.lessonOf(document).catch(() => undefined);
    if (name && document === vscode.window.activeTextEditor?.document) await this.show({ uri: document.uri, name });
  }

  private isShown(uri: vscode.Uri): boolean {
    return uri.toString() === this.files.last?.uri.toString();
  }

  private async show(file: LessonFile): Promise<void> {
    const stored = this.files.remember(file);
    this.post({ type: "open", name: file.name });
    await stored;
  }

  private followEdit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (!this.isShown(document.uri) || contentChanges.length === 0) return;
    this.post({ type: "edited" });
    clearTimeout(this.timer);
    this.timer = setTimeout(this.post.bind(this, { type: "settled" }), SETTLING_MS);
  }

  private followDeletion({ files }: vscode.FileDeleteEvent): void {
    const { last } = this.files;
    if (last && files.some((gone) => isWithin(pathOf(last.uri), pathOf(gone)))) this.panel?.dispose();
  }

  /** The debugger's view has covered the lesson. */
  private followDebugger({ configuration }: vscode.DebugSession): void {
    const { last } = this.files;
    const isOver = !vscode.debug.activeDebugSession;
    if (isOver && last && configuration.program === pathOf(last.uri)) this.panel?.reveal(undefined, true);
  }

  private reveal(document: vscode.TextDocument): void {
    const place = { viewColumn: columnBeside(document), preserveFocus: true };
    if (this.panel) this.panel.reveal(undefined, true);
    else this.adopt(vscode.window.createWebviewPanel("corelab.lesson", "Learn Core War", place));
  }

  /** After a reload of the window. */
  private async revive(panel: vscode.WebviewPanel): Promise<void> {
    const { last } = this.files;
    if (last && (await exists(last.uri))) this.adopt(panel);
    else panel.dispose();
  }

  private adopt(panel: vscode.WebviewPanel): void {
    this.panel = panel;
    panel.webview.onDidReceiveMessage((message: FromLessonPage) => this.hear(message).catch(showError));
    panel.onDidDispose(() => (this.panel = undefined));
    this.loadPage(panel.webview);
  }

  private async hear(message: FromLessonPage): Promise<void> {
    if (!this.files.last) return;
    const { uri, name } = this.files.last;
    switch (message.type) {
      case "ready":
        this.post({ type: "open", name });
        return;
      case "open":
        return this.open(message.name);
      case "debug":
        await this.debug.startOn(uri, { task: message.goal, stopAt: 0 });
        return;
      case "write": {
        // In front, so that the change is seen and Undo takes it back.
        const { lineCount } = await this.edit(uri);
        const edit = new vscode.WorkspaceEdit();
        edit.replace(uri, new vscode.Range(0, 0, message.isWhole ? lineCount : 0, 0), message.text);
        await vscode.workspace.applyEdit(edit);
        return;
      }
      case "keep": {
        const kept = await this.files.add("apprentice", message.text);
        if (kept) await vscode.commands.executeCommand("corelab.showReport", (await this.edit(kept)).uri);
        return;
      }
      case "request":
        try {
          // The server answers only about an open document, and its editor may have been closed.
          const body = await this.server.ask(message.name, (await documentAt(uri)).uri, message.parameters);
          this.post({ type: "response", id: message.id, body });
        } catch (error) {
          this.post({ type: "response", id: message.id, error: messageOf(error) });
        }
    }
  }

  private post(message: ToLessonPage): void {
    void this.panel?.webview.postMessage(message);
  }
}
