import * as vscode from "vscode";

import type { Report } from "../../core/src/protocol";
import { cancelled, type Standing } from "../../ui/src/report/host";
import { messageOf } from "./errors";
import { documentAt } from "./paths";
import { ReportInputs } from "./report-inputs";
import type { Server } from "./server";

/** A pause in typing. It is also as long as the server takes to notice a change on disk. */
const SETTLING_MS = 1000;

export interface ReportListener {
  onReport(report: Report): void;
  onStanding(standing: Standing): void;
}

/** One warrior's report. It is made again whenever what it rests on changes, but only while someone is looking. */
export class LiveReport implements vscode.Disposable {
  report: Report | null = null;
  standing: Standing = { kind: "working" };
  /** The text and the baseline of the last attempt. */
  private basis: string | undefined;
  private isWatched = false;
  private work: vscode.CancellationTokenSource | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly inputs: ReportInputs;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    readonly warrior: vscode.Uri,
    private readonly server: Server,
    private readonly listener: ReportListener,
  ) {
    const isOurs = (uri: vscode.Uri): boolean => uri.toString() === warrior.toString();
    this.inputs = new ReportInputs(warrior, this.outdate.bind(this));
    this.subscriptions = vscode.Disposable.from(
      this.inputs,
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (isOurs(document.uri) && contentChanges.length > 0) this.outdate();
      }),
      // From then on, no event would tell of a change to its file.
      vscode.workspace.onDidCloseTextDocument(({ uri, isUntitled }) => {
        if (isOurs(uri) && !isUntitled) void this.checkBasis();
      }),
      // A new baseline brings one, and so does a new server.
      server.onStatus(({ uri }) => {
        if (isOurs(vscode.Uri.parse(uri))) void this.checkBasis();
      }),
      server.onScoreSoFar(({ uri, ...soFar }) => {
        if (this.work && this.standing.kind === "working" && isOurs(vscode.Uri.parse(uri)))
          this.stand({ kind: "working", soFar });
      }),
      // A save ends the typing.
      vscode.workspace.onDidSaveTextDocument(({ uri }) => {
        if (isOurs(uri) && !this.work && this.standing.kind === "working") this.renew();
      }),
      server.onStop(() => (this.basis &&= "unknown")),
    );
  }

  setWatched(isWatched: boolean): void {
    if (isWatched === this.isWatched) return;
    this.isWatched = isWatched;
    if (this.standing.kind === "working") this.renew();
  }

  renew(delayMs = 0): void {
    this.stop();
    this.basis = undefined;
    this.stand({ kind: "working" });
    if (this.isWatched) this.timer = setTimeout(() => void this.make(), delayMs);
  }

  cancel(): void {
    this.stop();
    this.stand(cancelled(this.standing));
  }

  /** Ends any work, here and in the server. */
  dispose(): void {
    this.isWatched = false;
    this.stop();
    this.basis = undefined;
    this.subscriptions.dispose();
  }

  private outdate(): void {
    this.renew(SETTLING_MS);
  }

  private stop(): void {
    clearTimeout(this.timer);
    this.work?.cancel();
    this.work = undefined;
  }

  private stand(standing: Standing): void {
    this.standing = standing;
    this.listener.onStanding(standing);
  }

  private async checkBasis(): Promise<void> {
    const { basis } = this;
    if (basis === undefined) return;
    const present = await this.presentBasis().catch(() => "unknown");
    if (basis === this.basis && present !== basis) this.renew();
  }

  private async presentBasis(): Promise<string> {
    const document = await documentAt(this.warrior);
    return JSON.stringify([document.getText(), await this.server.execute("corelab.baselineText", this.warrior)]);
  }

  private async make(): Promise<void> {
    const { server, warrior } = this;
    const { token } = (this.work = new vscode.CancellationTokenSource());
    const unlessCancelled = async <T>(answer: Promise<T>): Promise<T> => {
      const value = await answer;
      if (token.isCancellationRequested) throw new vscode.CancellationError();
      return value;
    };
    try {
      this.basis = await unlessCancelled(this.presentBasis());
      // A run of no tests gives the first error, and unlike the diagnostics it is never an edit behind.
      const { error, inputs } = await unlessCancelled(
        server.ask("corelab/tests", warrior, { language: "redcode", run: [] }),
      );
      if (error) {
        this.stand({ kind: "failed", reason: error.message, line: error.line });
        return;
      }
      this.inputs.watch(await unlessCancelled(server.ask("corelab/opponents", warrior, {})), inputs);
      this.report = await unlessCancelled(server.execute("corelab.report", warrior, token));
      this.listener.onReport(this.report);
      this.stand({ kind: "current" });
    } catch (error) {
      if (token.isCancellationRequested) return;
      this.basis ??= "unknown";
      this.stand({ kind: "failed", reason: messageOf(error) });
    }
  }
}
