import * as vscode from "vscode";

import type { Lineup, Opponent } from "../../core/src/protocol";
import { withoutIcons } from "./inert";
import { path } from "./naming";

const MOST_IN_MELEE = 35;

interface Choice extends vscode.QuickPickItem {
  fight?: Opponent[] | "melee" | "other opponents";
}

/** Whom F5 fights. `lineup` is the score's, or the reason why there is none. */
export async function pickFight(
  lineup: Lineup | string,
  current: Opponent[],
): Promise<Opponent[] | "other opponents" | undefined> {
  const opponents = typeof lineup === "string" ? [] : lineup.opponents;
  const melee: Choice = { label: "A melee…", description: "several opponents at once", fight: "melee" };
  const choices: Choice[] = [
    { label: "Alone", description: "no opponent", fight: [] },
    ...(opponents.length > 1 ? [melee] : []),
    { label: "Choose Opponents…", description: describe(lineup), fight: "other opponents" },
    { label: "one opponent", kind: vscode.QuickPickItemKind.Separator },
    ...opponents.map((opponent) => ({ ...itemOf(opponent), fight: [opponent] })),
  ];
  const picked = await vscode.window.showQuickPick(choices, {
    title: "Debug against",
    placeHolder:
      typeof lineup === "string" ? lineup : "Choose the opponent for F5. The score always uses all the opponents",
    matchOnDescription: true,
  });
  return picked?.fight === "melee" ? pickMelee(opponents, current) : picked?.fight;
}

async function pickMelee(opponents: Opponent[], current: Opponent[]): Promise<Opponent[] | undefined> {
  const ticked = current.length > 1 ? current : opponents.slice(0, MOST_IN_MELEE);
  const picked = await vscode.window.showQuickPick(
    opponents.map((opponent) => ({ ...itemOf(opponent), opponent, picked: ticked.includes(opponent) })),
    { title: "Melee", placeHolder: `Tick up to ${MOST_IN_MELEE}`, canPickMany: true, matchOnDescription: true },
  );
  if (picked && picked.length > MOST_IN_MELEE) {
    throw new Error(`A round holds at most ${MOST_IN_MELEE} opponents, and ${picked.length} were chosen.`);
  }
  return picked?.map(({ opponent }) => opponent);
}

function itemOf(opponent: Opponent): vscode.QuickPickItem {
  return { label: withoutIcons(path.basename(opponent.path)), description: withoutIcons(opponent.name) };
}

function describe(lineup: Lineup | string): string {
  if (typeof lineup === "string") return "";
  if (lineup.isBundled) return "now the bundled set";
  const leftOut = lineup.leftOut.length > 0 ? `, and ${lineup.leftOut.length} left out` : "";
  return `now ${lineup.opponents.length} from corelab.toml${leftOut}`;
}
