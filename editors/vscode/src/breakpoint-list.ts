// The Breakpoints pane holds all breakpoints: those of the console and the view too, and those of a file that moves.

import * as vscode from "vscode";

import type { NewBreakpoint, NewBreakpoints } from "../../core/src/protocol";
import { LANGUAGES } from "./languages";
import { uriOf } from "./naming";

export const takeOverBreakpoints: vscode.DebugAdapterTracker = {
  onWillReceiveMessage({ command, arguments: given }: { command?: string; arguments?: object }) {
    if (command === "initialize" && given) Object.assign(given, { takesOverBreakpoints: true });
  },
  onDidSendMessage({ event, body }: { event?: string; body?: NewBreakpoints }) {
    if (event !== "corelab/breakpoints" || !body) return;
    const added = body.added.map(breakpointOf);
    const places = added.map(placeOf);
    const replaced = vscode.debug.breakpoints.filter((known) => places.includes(placeOf(known)));
    if (replaced.length > 0) vscode.debug.removeBreakpoints(replaced);
    if (added.length > 0) vscode.debug.addBreakpoints(added);
  },
};

function breakpointOf(added: NewBreakpoint): vscode.Breakpoint {
  const rest = [added.condition ?? undefined, added.hitCondition ?? undefined, added.logMessage ?? undefined] as const;
  if ("name" in added) return new vscode.FunctionBreakpoint(added.name, true, ...rest);
  const place = new vscode.Location(uriOf(added.source.path), new vscode.Position(added.source.line - 1, 0));
  return new vscode.SourceBreakpoint(place, true, ...rest);
}

function placeOf(breakpoint: vscode.Breakpoint): string {
  if (breakpoint instanceof vscode.FunctionBreakpoint) return breakpoint.functionName;
  if (!(breakpoint instanceof vscode.SourceBreakpoint)) return breakpoint.id;
  return `${breakpoint.location.uri.toString()}:${breakpoint.location.range.start.line}`;
}

/** VS Code drops them with the old name. */
export function followMovesWithBreakpoints(): vscode.Disposable {
  let before: vscode.SourceBreakpoint[] = [];
  return vscode.Disposable.from(
    vscode.workspace.onWillRenameFiles(() => {
      const programs = vscode.workspace.textDocuments.filter(({ languageId }) => LANGUAGES.includes(languageId));
      const ours = new Set(programs.map(({ uri }) => uri.toString()));
      const inFiles = vscode.debug.breakpoints.filter((known) => known instanceof vscode.SourceBreakpoint);
      before = inFiles.filter(({ location }) => ours.has(location.uri.toString()));
    }),
    vscode.workspace.onDidRenameFiles(({ files }) => {
      for (const old of before.splice(0)) {
        const { location, enabled, condition, hitCondition, logMessage } = old;
        const move = files.find(({ oldUri }) => `${location.uri.path}/`.startsWith(`${oldUri.path}/`));
        if (!move) continue;
        const uri = move.newUri.with({ path: move.newUri.path + location.uri.path.slice(move.oldUri.path.length) });
        const place = new vscode.Location(uri, location.range);
        vscode.debug.removeBreakpoints([old]);
        vscode.debug.addBreakpoints([new vscode.SourceBreakpoint(place, enabled, condition, hitCondition, logMessage)]);
      }
    }),
  );
}
