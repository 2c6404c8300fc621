import * as vscode from "vscode";

import type { HillChange, LineEdit } from "../../core/src/protocol";
import { withoutIcons } from "./inert";
import type { Server } from "./server";

export async function chooseHill(server: Server, warrior: vscode.TextDocument): Promise<void> {
  const { hills, current } = await server.ask("corelab/hills", warrior.uri, {});
  const hill = await vscode.window.showQuickPick(
    hills.map(({ name, summary, purpose }) => ({
      label: name,
      description: name === current ? `current · ${summary}` : summary,
      detail: purpose,
    })),
    {
      title: "Hill",
      placeHolder: "Choose the rules to play by. This sets the ;redcode line.",
      matchOnDescription: true,
    },
  );
  if (!hill) return;

  const ask = (): Promise<HillChange> => server.ask("corelab/setHill", warrior.uri, { hill: hill.label });
  const { edits, assert } = await ask();
  if (!assert) return apply(warrior, edits);
  const widen = { label: assert.title, detail: withoutIcons(assert.lines.join("  ")) };
  const answer = await vscode.window.showQuickPick([widen, { label: "Leave the assert as it is" }], {
    title: "Hill",
    placeHolder: assert.problem,
    ignoreFocusOut: true,
  });
  if (!answer) return;
  // The question stays open while the user types.
  const fresh = await ask();
  await apply(warrior, (answer === widen ? fresh.assert : undefined)?.edits ?? fresh.edits);
}

/** As one edit, so that one Undo takes it back. */
async function apply(document: vscode.TextDocument, edits: LineEdit[]): Promise<void> {
  const all = new vscode.WorkspaceEdit();
  for (const edit of edits) {
    const start = new vscode.Position(edit.line - 1, 0);
    const range = new vscode.Range(start, document.positionAt(document.offsetAt(start) + edit.old.length));
    if (document.getText(range) !== edit.old) throw new Error("The warrior has just changed, so try again.");
    all.replace(document.uri, range, edit.new);
  }
  if (!(await vscode.workspace.applyEdit(all))) throw new Error("The warrior could not be changed.");
}
