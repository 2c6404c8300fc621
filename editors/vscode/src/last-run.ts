import * as vscode from "vscode";

import type { View } from "../../core/src/protocol";
import { DEBUG_TYPE, type LaunchFields } from "./launch-fields";
import { isFile, pathOf } from "./naming";

/** The latest session's round, so that the next one can go on with it. A seed would otherwise change with the code. */
export class LastRun implements vscode.Disposable {
  private view: View | undefined;
  /** The opponent or listing that the session has left in the editor, for as long as the user stays there. */
  private leftOpen: string | undefined;
  private readonly subscriptions = vscode.Disposable.from(
    vscode.debug.registerDebugAdapterTrackerFactory(DEBUG_TYPE, {
      createDebugAdapterTracker: () => ({
        onDidSendMessage: ({ event, body }: { event?: string; body?: View }) => {
          if (event === "corelab/view" && body) this.view = body;
        },
      }),
    }),
    vscode.debug.onDidTerminateDebugSession(({ type }) => {
      if (type === DEBUG_TYPE) this.leftOpen = this.strangerInView()?.toString();
    }),
    vscode.window.onDidChangeActiveTextEditor((editor) => {
      if (editor && editor.document.uri.toString() !== this.leftOpen) this.leftOpen = undefined;
    }),
  );

  /** The program that F5 means, if that is not the one in view. */
  get programBehindView(): string | undefined {
    return this.leftOpen === undefined ? undefined : this.view?.threads[0]?.path;
  }

  /** For a launch of the same warriors. */
  settledFor(program: string, opponents: string[]): LaunchFields["settled"] {
    const paths = this.view?.threads.map(({ path }) => path);
    if (opponents.length === 0 || JSON.stringify(paths) !== JSON.stringify([program, ...opponents])) return undefined;
    // A score's round may rest on further fields.
    return this.view?.settled;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private strangerInView(): vscode.Uri | undefined {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    const uri = (activeTextEditor ?? visibleTextEditors.find(({ viewColumn }) => viewColumn))?.document.uri;
    const [program, ...opponents] = this.view?.threads.map(({ path }) => path) ?? [];
    const isOpponent = uri && isFile(uri) && pathOf(uri) !== program && opponents.includes(pathOf(uri));
    return isOpponent || uri?.scheme === "debug" ? uri : undefined;
  }
}
