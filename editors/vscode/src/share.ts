import * as vscode from "vscode";

import { askAdapter } from "./ask-adapter";
import type { Debugger } from "./debugger";
import { currentWarrior } from "./languages";
import { DEBUG_TYPE, type LaunchFields } from "./launch-fields";
import { pathOf } from "./naming";
import { workspaceUri } from "./paths";
import type { Server } from "./server";

interface Shared {
  warrior: vscode.TextDocument;
  launch: LaunchFields;
  what: string;
}

/** Copies a link to the moment that is being debugged, or else to the round that F5 would start. */
export async function shareBattle(server: Server, debug: Debugger): Promise<void> {
  const { warrior, launch, what } = (await debuggedMoment()) ?? (await nextFight(debug));
  const site = vscode.workspace.getConfiguration("corelab").get<string>("site");
  const { link, advice } = await server.ask("corelab/link", warrior.uri, { launch, site });
  await vscode.env.clipboard.writeText(link);
  void vscode.window.showInformationMessage(`Copied a link to ${what}. ${advice ?? ""}`.trim());
}

async function debuggedMoment(): Promise<Shared | undefined> {
  const session = vscode.debug.activeDebugSession;
  if (session?.type !== DEBUG_TYPE) return undefined;
  const { kind, threads, time } = await askAdapter(session, "corelab/view", {});
  if (kind !== "core" || !threads[0]) return undefined;
  const launch = await askAdapter(session, "corelab/moment", {});
  const warrior = await vscode.workspace.openTextDocument(workspaceUri(threads[0].path));
  return { warrior, launch, what: `${time.text} of this round` };
}

async function nextFight(debug: Debugger): Promise<Shared> {
  const warrior = currentWarrior();
  if (warrior.isUntitled) throw new Error("Save the warrior first, so that it has a name.");
  const { opponents, settled } = await debug.fightOf(warrior);
  const launch = { ...settled, program: pathOf(warrior.uri), language: "redcode", opponents };
  return { warrior, launch, what: opponents.length > 0 ? "the battle" : "the warrior's run alone" };
}
