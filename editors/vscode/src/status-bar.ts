import * as vscode from "vscode";

import type { Status } from "../../core/src/protocol";
import { isWarrior } from "./languages";
import { documentInView, type Look, StatusItem } from "./status-item";
import type { Statuses } from "./statuses";

/** Shows the hill or level, the score and the rank of the program in view. */
export function showStatus(statuses: Statuses): vscode.Disposable {
  const target = new StatusItem("target", "Hill or level", 112);
  const score = new StatusItem("score", "Score", 110);
  const rank = new StatusItem("rank", "Rank", 109);
  const update = (): void => {
    const document = documentInView();
    const status = statuses.of(document);
    target.show(document && status?.target ? targetLook(document, status.target) : undefined);
    score.show(status && scoreLook(status));
    rank.show(status && rankLook(status));
  };
  return vscode.Disposable.from(
    target,
    score,
    rank,
    statuses.onChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
  );
}

function targetLook(document: vscode.TextDocument, target: string): Look {
  return isWarrior(document)
    ? { icon: "milestone", text: `Hill ${target}`, tooltip: "Choose the hill", command: "corelab.chooseHill" }
    : { icon: "milestone", text: `Level ${target}` };
}

function rankLook({ rank, rankDetail, isRanking }: Status): Look | undefined {
  if (isRanking && rank)
    return {
      icon: "sync~spin",
      text: `Rank ${rank}`,
      tooltip: `The result is close, so it is playing extra rounds. ${rankDetail ?? ""}`,
    };
  if (isRanking) return { icon: "sync~spin", text: "Rank", tooltip: "Playing for its rank…" };
  if (!rankDetail) return undefined;
  return { icon: "list-ordered", text: rank ? `Rank ${rank}` : "No rank", tooltip: rankDetail };
}

function scoreLook({ score, scoreDetail, isScoring }: Status): Look | undefined {
  const command = "corelab.showReport";
  if (isScoring) return { icon: "sync~spin", text: score ? `Score ${score}` : "Score", tooltip: "Scoring…", command };
  const tooltip = scoreDetail ?? undefined;
  if (score) return { icon: "graph", text: `Score ${score}`, tooltip, command };
  return tooltip ? { icon: "warning", text: "No score", tooltip, command } : undefined;
}
