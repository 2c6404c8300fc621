import * as vscode from "vscode";

import type { Status } from "../../core/src/protocol";
import { LANGUAGES } from "./languages";
import type { Server } from "./server";

/** The server's last word on each open program. */
export class Statuses implements vscode.Disposable {
  private readonly emitter = new vscode.EventEmitter<void>();
  readonly onChange = this.emitter.event;

  private readonly byUri = new Map<string, Status>();
  private readonly subscriptions: vscode.Disposable;

  constructor(server: Server) {
    this.subscriptions = vscode.Disposable.from(
      server.onStatus((status) => {
        this.byUri.set(status.uri, status);
        this.emitter.fire();
      }),
      server.onRestart(() => {
        this.byUri.clear();
        this.emitter.fire();
      }),
      vscode.workspace.onDidCloseTextDocument((document) => this.byUri.delete(document.uri.toString())),
    );
  }

  of(document: vscode.TextDocument | undefined): Status | undefined {
    // A last word can come after an untitled program was closed, and the next new document has the same URI.
    return document && LANGUAGES.includes(document.languageId) ? this.byUri.get(document.uri.toString()) : undefined;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
