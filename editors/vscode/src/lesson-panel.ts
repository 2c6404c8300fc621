import * as vscode from "vscode";

import type { Debugger } from "./debugger";
import { messageOf } from "./errors";
import { showError } from "./messages";
import { currentFolder, documentAt, exists } from "./paths";
import type { Server } from "./server";
import type { FromLessonPage, ToLessonPage } from "./webview-messages";
import { columnBeside, type Page } from "./webview-page";

/** A pause in typing. */
const SETTLING_MS = 400;

/** The webview of the course. It shows the lesson of the file that was last in view. */
export class LessonPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private shown: { uri: vscode.Uri; name: string } | undefined;
  /** With no folder open, a lesson's text has no file to be found by. */
  private readonly untitled = new Map<string, vscode.TextDocument>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly registrations = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(this.followEdit.bind(this)),
    vscode.window.onDidChangeActiveTextEditor((editor) => this.panel && this.follow(editor?.document).catch(showError)),
    vscode.window.registerWebviewPanelSerializer("corelab.lesson", { deserializeWebviewPanel: this.revive.bind(this) }),
  );

  constructor(
    private readonly loadPage: Page,
    private readonly server: Server,
    private readonly debug: Debugger,
  ) {}

  /** Shows the lesson of the file in view, or else the first that is not solved. */
  async learn(): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    if (await this.follow(document)) this.reveal(document);
    else await this.open(undefined);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.registrations.dispose();
  }

  private async open(name: string | undefined): Promise<void> {
    const { file, text } = await this.server.ask("corelab/startLesson", undefined, { name });
    const previous = this.shown?.uri.scheme === "untitled" ? undefined : this.shown?.uri;
    const folder = previous ? vscode.Uri.joinPath(previous, "..") : currentFolder();
    const document = await (folder
      ? startFile(vscode.Uri.joinPath(folder, file), text)
      : this.startUntitled(file, text));
    const viewColumn = this.panel?.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
    this.show(document.uri, file.replace(/\.red$/, ""));
    await vscode.window.showTextDocument(document, { preview: false, viewColumn });
    this.reveal(document);
  }

  private async startUntitled(file: string, content: string): Promise<vscode.TextDocument> {
    const known = this.untitled.get(file);
    if (known && !known.isClosed) return known;
    const document = await vscode.workspace.openTextDocument({ language: "redcode", content });
    this.untitled.set(file, document);
    return document;
  }

  /** Whether it is a lesson's file. */
  private async follow(document: vscode.TextDocument | undefined): Promise<boolean> {
    if (document?.languageId !== "redcode") return false;
    if (this.isShown(document)) return true;
    const page = await this.server.ask("corelab/lesson", document.uri, {});
    if (page && document === vscode.window.activeTextEditor?.document) this.show(document.uri, page.name);
    return page !== null;
  }

  private isShown({ uri }: vscode.TextDocument): boolean {
    return uri.toString() === this.shown?.uri.toString();
  }

  private show(uri: vscode.Uri, name: string): void {
    this.shown = { uri, name };
    this.post({ type: "open", name });
  }

  private followEdit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (!this.isShown(document) || contentChanges.length === 0) return;
    this.post({ type: "edited" });
    clearTimeout(this.timer);
    this.timer = setTimeout(this.post.bind(this, { type: "settled" }), SETTLING_MS);
  }

  private reveal(document: vscode.TextDocument | undefined): void {
    if (this.panel) {
      this.panel.reveal(undefined, true);
      return;
    }
    const place = { viewColumn: columnBeside(document), preserveFocus: true };
    this.adopt(vscode.window.createWebviewPanel("corelab.lesson", "Learn Core War", place));
  }

  /** After a reload of the window. */
  private async revive(panel: vscode.WebviewPanel): Promise<void> {
    this.adopt(panel);
    for (const { document } of vscode.window.visibleTextEditors) {
      const page = document.languageId === "redcode" && (await this.server.ask("corelab/lesson", document.uri, {}));
      if (page) {
        this.show(document.uri, page.name);
        return;
      }
    }
    panel.dispose();
  }

  private adopt(panel: vscode.WebviewPanel): void {
    this.panel = panel;
    panel.webview.onDidReceiveMessage((message: FromLessonPage) => this.hear(message).catch(showError));
    panel.onDidDispose(() => (this.panel = undefined));
    this.loadPage(panel.webview);
  }

  private async hear(message: FromLessonPage): Promise<void> {
    if (!this.shown) return;
    const { uri, name } = this.shown;
    switch (message.type) {
      case "ready": {
        this.post({ type: "open", name });
        return;
      }
      case "open":
        return this.open(message.name);
      case "debug":
        await this.debug.startOn(uri, message.launch);
        return;
      case "write":
        return write(await documentAt(uri), message.text, message.isWhole);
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

async function startFile(uri: vscode.Uri, text: string): Promise<vscode.TextDocument> {
  if (!(await exists(uri))) await vscode.workspace.fs.writeFile(uri, new TextEncoder().encode(text));
  return documentAt(uri);
}

async function write(document: vscode.TextDocument, text: string, isWhole: boolean): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(0, 0, isWhole ? document.lineCount : 0, 0), text);
  await vscode.workspace.applyEdit(edit);
}
