import * as vscode from "vscode";

/** Starts sessions in place of those that are running, so that the view and the toolbar are about the same run. */
export class SoleSession implements vscode.Disposable {
  private readonly running = new Set<vscode.DebugSession>();
  private readonly subscriptions: vscode.Disposable;
  private starting: { key: string; result: Promise<boolean> } | undefined;

  constructor(type: string) {
    this.subscriptions = vscode.Disposable.from(
      vscode.debug.onDidStartDebugSession((session) => session.type === type && this.running.add(session)),
      vscode.debug.onDidTerminateDebugSession((session) => this.running.delete(session)),
    );
  }

  /** Starts wait for each other, and the second half of a double click joins the first. */
  async start(
    folder: vscode.WorkspaceFolder | undefined,
    configuration: vscode.DebugConfiguration,
    options?: vscode.DebugSessionOptions,
  ): Promise<boolean> {
    const key = JSON.stringify(configuration);
    if (this.starting?.key === key) return this.starting.result;
    const result = Promise.allSettled([this.starting?.result]).then(async () => {
      await Promise.allSettled(Array.from(this.running, (session) => vscode.debug.stopDebugging(session)));
      return vscode.debug.startDebugging(folder, configuration, options);
    });
    this.starting = { key, result };
    try {
      return await result;
    } finally {
      if (this.starting.result === result) this.starting = undefined;
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
