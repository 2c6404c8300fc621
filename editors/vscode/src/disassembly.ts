import type * as vscode from "vscode";

interface Request {
  arguments?: { memoryReference?: string; breakpoints?: { instructionReference?: string }[] };
}

interface Reply {
  event?: string;
  command?: string;
  body?: { stackFrames?: { instructionPointerReference?: string }[]; mimeType?: string };
}

/** Counted across sessions, as the Disassembly view outlives them. */
let changes = 0;

/**
 * VS Code takes code to be constant, and fetches the cells round a memory reference only once. So each stop gets
 * references of its own, `ADDRESS@N`, which the adapter never sees.
 */
export const freshDisassembly: vscode.DebugAdapterTracker = {
  onWillReceiveMessage({ arguments: given }: Request) {
    if (given?.memoryReference) given.memoryReference = addressOf(given.memoryReference);
    for (const breakpoint of given?.breakpoints ?? []) {
      breakpoint.instructionReference &&= addressOf(breakpoint.instructionReference);
    }
  },
  onDidSendMessage({ event, body }: Reply) {
    if (event === "stopped" || event === "invalidated") changes++;
    for (const frame of body?.stackFrames ?? []) {
      if (frame.instructionPointerReference) frame.instructionPointerReference += `@${changes}`;
    }
  },
};

/** A listing has no file name to tell its language by. */
export const redcodeListings: vscode.DebugAdapterTracker = {
  onDidSendMessage({ command, body }: Reply) {
    if (command === "source" && body) body.mimeType ??= "text/x-redcode";
  },
};

function addressOf(reference: string): string {
  return reference.replace(/@\d+$/, "");
}
