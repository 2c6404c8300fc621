import * as vscode from "vscode";

import { withoutLinks } from "./inert";
import type { LaunchFields } from "./launch-fields";
import { path, uriOf } from "./naming";

interface Reply {
  command?: string;
  message?: string;
  body?: { error?: { showUser?: boolean } };
}

/** VS Code would blame a launch.json for any failure. Where there is none, the way to the mistake is of more use. */
export function explainFailedLaunch(session: vscode.DebugSession): vscode.DebugAdapterTracker {
  const { __isImplicit, program = "", opponents = [] } = session.configuration as LaunchFields;
  return {
    onDidSendMessage({ command, message = "", body }: Reply) {
      if (command !== "launch" || !body?.error || !__isImplicit) return;
      body.error.showUser = false;
      void offerMistake(message.replaceAll(path.dirname(program) + path.sep, ""), [program, ...opponents].map(uriOf));
    },
  };
}

async function offerMistake(message: string, files: vscode.Uri[]): Promise<void> {
  const errorIn = (uri: vscode.Uri): vscode.Diagnostic | undefined =>
    vscode.languages.getDiagnostics(uri).find(({ severity }) => severity === vscode.DiagnosticSeverity.Error);
  const faulty = files.find(errorIn);
  const button = faulty ? "Go to the Error" : "OK";
  const answer = await vscode.window.showErrorMessage(withoutLinks(`It cannot start: ${message}`), button);
  if (answer && faulty) await vscode.window.showTextDocument(faulty, { selection: errorIn(faulty)?.range });
}
