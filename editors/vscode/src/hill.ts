import * as vscode from "vscode";

import type { Server } from "./server";

const TAG = /^[ \t]*;redcode\b\S*/im;

/** Writes the choice into the `;redcode` line, where the command line and the hills read it too. */
export async function chooseHill(server: Server, warrior: vscode.TextDocument, current?: string | null): Promise<void> {
  const { hills } = await server.ask("corelab/hills", warrior.uri, {});
  const hill = await vscode.window.showQuickPick(
    hills.map(({ name, summary }) => ({
      label: name,
      description: name === current ? "current" : "",
      detail: summary,
    })),
    { title: "Hill", placeHolder: "Sets the ;redcode line", matchOnDetail: true },
  );
  if (!hill) return;

  const edit = new vscode.WorkspaceEdit();
  const tag = tagOf(warrior);
  if (tag) edit.replace(warrior.uri, tag, `;redcode-${hill.label}`);
  else edit.insert(warrior.uri, new vscode.Position(0, 0), `;redcode-${hill.label}\n`);
  if (await vscode.workspace.applyEdit(edit)) await offerToMendAssert(server, warrior);
}

function tagOf(warrior: vscode.TextDocument): vscode.Range | undefined {
  const tag = TAG.exec(warrior.getText());
  if (!tag) return undefined;
  return new vscode.Range(warrior.positionAt(tag.index), warrior.positionAt(tag.index + tag[0].length));
}

/** An assert that fails on the tag's hill keeps the warrior on another. */
async function offerToMendAssert(server: Server, warrior: vscode.TextDocument): Promise<void> {
  const { version } = warrior;
  const tag = tagOf(warrior);
  const fix = tag && (await server.firstFix(warrior.uri, tag, "hill-mismatch"));
  if (!fix) return;
  const answer = await vscode.window.showQuickPick([fix.title, "Leave the assert"], {
    title: "Hill",
    placeHolder: fix.problem,
    ignoreFocusOut: true,
  });
  if (answer !== fix.title) return;
  // The question stays open while the user types.
  const fresh = warrior.version === version ? fix : await server.firstFix(warrior.uri, tag, "hill-mismatch");
  if (fresh) await vscode.workspace.applyEdit(fresh.edit);
}
