import * as vscode from "vscode";

import { LiveReport, type ReportSource } from "../../ui/src/report/live";
import { messageOf } from "./errors";
import { schemes } from "./languages";
import { documentAt } from "./paths";
import type { Server } from "./server";

/** A pause in typing. */
const SETTLING_MS = 1000;

/** The report of one of the editor's documents. */
export class WarriorReport extends LiveReport implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;

  constructor(
    readonly warrior: vscode.Uri,
    server: Server,
    listener: Pick<ReportSource, "onReport" | "onStanding">,
  ) {
    super({
      ...listener,
      describe: messageOf,
      async make(id, signal) {
        await documentAt(warrior);
        return server.execute("corelab.report", warrior, { id }, signal);
      },
    });
    const isOurs = ({ uri }: vscode.TextDocument): boolean => uri.toString() === warrior.toString();
    let quietAt = 0;
    this.subscriptions = vscode.Disposable.from(
      server.onScoreSoFar(this.hearSoFar.bind(this)),
      server.onReportIsOld((notice) => {
        this.hearOld(notice, Math.max(0, quietAt - Date.now()));
      }),
      // A new server knows nothing of it.
      server.onRestart(() => {
        this.renew();
      }),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length === 0 || !schemes().includes(document.uri.scheme)) return;
        quietAt = Date.now() + SETTLING_MS;
        if (isOurs(document)) this.renew(SETTLING_MS);
      }),
      // A save ends the typing.
      vscode.workspace.onDidSaveTextDocument((document) => {
        if (isOurs(document) && this.isWaiting) this.renew();
      }),
      // Its file was gone, so the server was never asked.
      vscode.workspace.onDidOpenTextDocument((document) => {
        if (isOurs(document) && this.standing.kind === "failed") this.renew();
      }),
    );
  }

  dispose(): void {
    this.stop();
    this.subscriptions.dispose();
  }
}
