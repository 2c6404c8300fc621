import * as vscode from "vscode";

import { LiveReport, type ReportSource } from "../../ui/src/report/live";
import { messageOf } from "./errors";
import { schemes } from "./languages";
import { documentAt, exists } from "./paths";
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
    let isGone = false;
    super({
      ...listener,
      describe: messageOf,
      async make(id, signal) {
        // A document can stay open after its file has gone.
        isGone = warrior.scheme !== "untitled" && !(await exists(warrior));
        const { isDirty } = await documentAt(warrior);
        if (isGone && !isDirty) throw new Error("The warrior's file has been deleted.");
        return server.execute("corelab.report", warrior, { id }, signal);
      },
    });
    const awaitFile = async (): Promise<void> => {
      if (isGone && this.standing.kind === "failed" && (await exists(warrior))) this.renew();
    };
    // The server is not asked about a file that is gone, and so does not follow it.
    const timer = setInterval(() => void awaitFile(), SETTLING_MS);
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
      new vscode.Disposable(clearInterval.bind(undefined, timer)),
    );
  }

  dispose(): void {
    this.stop();
    this.subscriptions.dispose();
  }
}
