import * as vscode from "vscode";

import type { Status } from "../../core/src/protocol";

const ACTIONS = [
  { label: "Improve This Warrior", description: "search for edits that win more", command: "improveWarrior" },
  { label: "Show What Each Line Is Worth", description: "how far the score drops without it", command: "showWorth" },
  { label: "Compare with the Baseline", description: "show what has changed", command: "compareWithBaseline" },
  {
    label: "Reset the Baseline",
    description: "compare new scores with the code as it is now",
    command: "resetBaseline",
  },
  { label: "Show the History…", description: "compare or restore an earlier version", command: "showHistory" },
  { label: "Debug a Lost Round", description: "against the opponent that wins most", command: "debugLostRound" },
  { label: "Choose Opponents…", description: "the list in corelab.toml", command: "chooseOpponents" },
];

/** The commands at the top of the report, without waiting for one. */
export async function showScoreActions(status: Status | undefined): Promise<void> {
  const action = await vscode.window.showQuickPick(ACTIONS, {
    title: "Score",
    placeHolder: status?.scoreDetail ?? "There is no score yet. Save the file to get one.",
  });
  if (action) await vscode.commands.executeCommand(`corelab.${action.command}`);
}
