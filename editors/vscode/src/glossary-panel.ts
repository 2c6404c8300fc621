import * as vscode from "vscode";

import type { Server } from "./server";
import type { ToGlossaryPage } from "./webview-messages";
import { columnBeside, type Page } from "./webview-page";

/** The webview that lists the game's terms. */
export class GlossaryPanel {
  private panel: vscode.WebviewPanel | undefined;
  private shown: ToGlossaryPage | undefined;

  constructor(
    private readonly loadPage: Page,
    private readonly server: Server,
  ) {}

  /** A link in a hover passes a term's name, and the command palette nothing. */
  async open(name?: unknown): Promise<void> {
    // The hover that held the link would cover the entry.
    void vscode.commands.executeCommand("editor.action.hideHover");
    const { terms } = await this.server.ask("corelab/glossary", undefined, {});
    this.shown = { terms, name: typeof name === "string" ? name : undefined };
    if (this.panel) this.panel.reveal();
    else this.panel = this.create();
    this.post();
  }

  private create(): vscode.WebviewPanel {
    const column = columnBeside(vscode.window.activeTextEditor?.document);
    const panel = vscode.window.createWebviewPanel("corelab.glossary", "Glossary", column, { enableFindWidget: true });
    // The page says when it is ready, which is again each time that it comes back into view.
    panel.webview.onDidReceiveMessage(this.post.bind(this));
    panel.onDidDispose(() => (this.panel = undefined));
    this.loadPage(panel.webview);
    return panel;
  }

  private post(): void {
    void this.panel?.webview.postMessage(this.shown);
  }
}
