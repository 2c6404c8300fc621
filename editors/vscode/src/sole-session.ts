import * as vscode from "vscode";

/** How long an adapter that does not answer may hold up its successor. */
const STOPPING_MS = 3000;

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
      await Promise.allSettled(Array.from(this.running, stop));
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

/** `stopDebugging` returns before the session has ended, and an overlap would put a list of sessions in the toolbar. */
function stop(session: vscode.DebugSession): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      listener.dispose();
      resolve();
    };
    const timer = setTimeout(finish, STOPPING_MS);
    const listener = vscode.debug.onDidTerminateDebugSession((ended) => {
      if (ended === session) finish();
    });
    vscode.debug.stopDebugging(session).then(undefined, finish);
  });
}
