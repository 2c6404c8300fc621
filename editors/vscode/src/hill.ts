import * as vscode from "vscode";

import type { Binary } from "./binary";

interface Topics {
  topics: { word: string; kind: string; summary: string }[];
}

/** Writes the choice into the `;redcode` line, where the command line and the hills read it too. */
export async function chooseHill(binary: Binary, document: vscode.TextDocument, current?: string): Promise<void> {
  const { topics } = JSON.parse((await binary.run(["explain", "--json"])).stdout) as Topics;
  const hills = topics
    .filter((topic) => topic.kind === "hill")
    .map(({ word, summary }) => ({ label: word, description: word === current ? "current" : "", detail: summary }));
  const hill = await vscode.window.showQuickPick(hills, {
    title: "Hill",
    placeHolder: "Sets the ;redcode line. A hill applies if the warrior fits it and its ;assert lines hold there",
    matchOnDetail: true,
  });
  if (!hill) return;

  const edit = new vscode.WorkspaceEdit();
  const marker = /^[ \t]*;redcode\b\S*/im.exec(document.getText());
  if (marker) {
    const range = new vscode.Range(
      document.positionAt(marker.index),
      document.positionAt(marker.index + marker[0].length),
    );
    edit.replace(document.uri, range, `;redcode-${hill.label}`);
  } else {
    edit.insert(document.uri, new vscode.Position(0, 0), `;redcode-${hill.label}\n`);
  }
  await vscode.workspace.applyEdit(edit);
}
