import type * as vscode from "vscode";

interface Rows {
  memoryReference: string;
  instructionOffset: number;
  instructionCount: number;
}

interface Request {
  seq: number;
  command?: string;
  arguments?: Partial<Rows> & { breakpoints?: { instructionReference?: string }[] };
}

interface Reply {
  event?: string;
  command?: string;
  request_seq?: number;
  body?: { stackFrames?: { instructionPointerReference?: string }[]; mimeType?: string; instructions?: object[] };
}

/** What the adapter gives at once. */
const MOST_ROWS = 10_000;
/** VS Code counts it, and does not show it. */
const FILLER = { address: "-1", instruction: "" };

/** Counted across sessions, as the Disassembly view outlives them. */
let changes = 0;

/**
 * VS Code takes code to be constant, and fetches the cells round a memory reference only once. So each stop gets
 * references of its own, `ADDRESS@N`, which the adapter never sees, and the first answer for one has all rows so far.
 */
export class FreshDisassembly implements vscode.DebugAdapterTracker {
  /** The addresses of the view's rows. `end` is past the last. */
  private shown: { first: number; end: number } | undefined;
  /** By request, the index of the row that VS Code would take for the one at its reference. */
  private readonly fillers = new Map<number | undefined, number>();

  onWillReceiveMessage({ seq, command, arguments: given }: Request): void {
    if (command === "disassemble" && given) Object.assign(given, this.rowsFor(seq, given as Rows));
    for (const breakpoint of given?.breakpoints ?? []) {
      breakpoint.instructionReference &&= addressOf(breakpoint.instructionReference);
    }
  }

  onDidSendMessage({ event, request_seq, body }: Reply): void {
    if (event === "stopped" || event === "invalidated") changes++;
    for (const frame of body?.stackFrames ?? []) {
      if (frame.instructionPointerReference) frame.instructionPointerReference += `@${changes}`;
    }
    const filler = this.fillers.get(request_seq);
    if (filler !== undefined) body?.instructions?.splice(filler, 0, FILLER);
    this.fillers.delete(request_seq);
  }

  private rowsFor(seq: number, { memoryReference, instructionOffset: offset, instructionCount: count }: Rows): Rows {
    const address = Number(addressOf(memoryReference));
    // From there VS Code learns which address the reference is.
    if (offset === 0) return { memoryReference: String(address), instructionOffset: 0, instructionCount: count };
    const { first: top, end: bottom } = this.shown ?? { first: address, end: address };
    // It may ask twice for one stop, if it is sent there again before the first answer has come.
    const isNewStop = offset < 0 && offset + count > 0;
    // Otherwise it is scrolling, and counts from rows whose offsets no longer hold.
    let first = isNewStop ? address + offset : offset < 0 ? top - count : bottom;
    let end = first + count;
    this.shown = { first: Math.min(first, top), end: Math.max(end, bottom) };
    if (isNewStop) {
      first = Math.max(this.shown.first, Math.min(address - MOST_ROWS / 2, this.shown.end - MOST_ROWS));
      end = Math.min(this.shown.end, first + MOST_ROWS);
      this.fillers.set(seq, -offset);
    }
    return { memoryReference: String(first), instructionOffset: 0, instructionCount: end - first };
  }
}

/** A listing has no file name to tell its language by. */
export const redcodeListings: vscode.DebugAdapterTracker = {
  onDidSendMessage({ command, body }: Reply) {
    if (command === "source" && body) body.mimeType ??= "text/x-redcode";
  },
};

function addressOf(reference: string): string {
  return reference.replace(/@\d+$/, "");
}
