import * as vscode from "vscode";

import type { LaunchFields } from "./launch-fields";

interface Request {
  seq: number;
  command?: string;
  arguments?: { context?: string; threadId?: number; startFrame?: number };
}

interface Reply {
  event?: string;
  command?: string;
  request_seq?: number;
  body?: {
    reason?: string;
    threadId?: number;
    preserveFocusHint?: boolean;
    threads?: { id: number }[];
    areas?: string[];
  };
}

/** They come from the view. The console's is `evaluate`. */
const FROM_THE_VIEW = ["corelab/seek", "corelab/play", "corelab/why"];
/** They come from VS Code's own keys and buttons, or from a save. */
const FROM_VS_CODE = [
  ...["continue", "reverseContinue", "next", "stepIn", "stepOut", "stepBack"],
  ...["restart", "restartFrame", "corelab/reload"],
];

/**
 * At each stop VS Code gives the editor the focus, so the next keys for the console or the view would go into the code.
 * Here it is told to leave such a stop alone, and is then sent there by a command that keeps the focus.
 */
export class KeepFocus implements vscode.Disposable {
  /** Of any debugger. */
  private readonly sessions = new Set<vscode.DebugSession>();
  private readonly subscriptions = vscode.Disposable.from(
    vscode.debug.onDidStartDebugSession((session) => this.sessions.add(session)),
    vscode.debug.onDidTerminateDebugSession((session) => this.sessions.delete(session)),
  );

  track(session: vscode.DebugSession): vscode.DebugAdapterTracker {
    let isFromPane = (session.configuration as LaunchFields).__autoplay === true;
    /** The thread of the last stop, if VS Code was told to leave that alone. */
    let hushed: number | undefined;
    /** For as long as the run stays there. */
    let lastStop: Reply["body"];
    /** By request, the thread whose top frame VS Code is fetching. It does so at each stop, and drops the old frames. */
    const fetching = new Map<number | undefined, number | undefined>();
    let lastJump = Promise.resolve();
    return {
      onWillReceiveMessage({ seq, command = "", arguments: given }: Request) {
        // The view asks for the stack too, with no `startFrame`. A jump after that could come before VS Code has a frame.
        if (command === "stackTrace" && given?.startFrame === 0) fetching.set(seq, given.threadId);
        if (FROM_THE_VIEW.includes(command) || given?.context === "repl") isFromPane = true;
        if (FROM_VS_CODE.includes(command)) [isFromPane, lastStop] = [false, undefined];
      },
      onDidSendMessage: (message: Reply) => {
        // After a value is set, VS Code would go through its first stop again, and end up with no frame chosen.
        if (message.event === "invalidated" && message.body?.areas?.includes("stacks") && lastStop) {
          Object.assign(message, { event: "stopped", body: { ...lastStop, preserveFocusHint: false } });
        }
        const { event, command, request_seq, body } = message;
        if (event === "stopped" || event === "continued") lastStop = event === "stopped" ? body : undefined;
        if (event === "stopped" && body && !wantsFocusInEditor()) {
          // An exception gets a box in the editor, which takes the focus too.
          if (body.reason === "exception") body.reason = "incident";
          // The command goes to the first session that is stopped.
          const isAlone = [...this.sessions].every((other) => other === session);
          hushed = isFromPane && isAlone && !body.preserveFocusHint ? body.threadId : undefined;
          body.preserveFocusHint ||= hushed !== undefined;
        }
        const fetched = fetching.get(request_seq);
        fetching.delete(request_seq);
        if (hushed === undefined) return;
        // And to that session's first thread.
        if (command === "threads") body?.threads?.sort((a, b) => Number(b.id === hushed) - Number(a.id === hushed));
        // Jumps wait for each other, or a slow one could end on the frame of an earlier stop.
        if (fetched === hushed) lastJump = lastJump.then(() => goToStop(session)).catch(() => undefined);
      },
    };
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}

/** Only a user who has set it so themselves. */
function wantsFocusInEditor(): boolean {
  const setting = vscode.workspace.getConfiguration("debug").inspect<boolean>("focusEditorOnBreak");
  return (setting?.workspaceValue ?? setting?.globalValue) === true;
}

/** It fails if the session has ended meanwhile. */
async function goToStop(session: vscode.DebugSession): Promise<void> {
  // This answer queues behind the stack, which VS Code then has.
  await session.customRequest("threads");
  await vscode.commands.executeCommand("workbench.action.debug.focusProcess", null);
}
