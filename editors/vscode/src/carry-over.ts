import * as vscode from "vscode";

import { writeOpponents } from "./config-file";
import { withoutLinks } from "./inert";
import type { Memory } from "./memory";
import { pathOf } from "./naming";
import { existing, isWithin, shortPath } from "./paths";
import type { Server } from "./server";

/**
 * Adds the opponents that release 0.1.0 remembered to those in the warrior's corelab.toml, and lets F5 fight them as
 * before. Each is forgotten only once it is written, and one whose file is away waits for it.
 */
export async function carryOver(server: Server, memory: Memory, warrior: vscode.TextDocument): Promise<void> {
  const earlier = memory.earlierOpponents;
  const present = await existing(earlier);
  if (present.length === 0 || warrior.isUntitled) return;

  const { configured } = await server.ask("corelab/opponents", warrior.uri, {});
  const added = present.filter((file) => !configured.some((place) => isWithin(file, place)));
  if (added.length > 0) void announce(await writeOpponents(server, warrior, [...configured, ...added]));
  await memory.setFight(memory.fight ?? present);
  await memory.setEarlierOpponents(earlier.filter((file) => !present.includes(file)));
}

async function announce(config: vscode.Uri): Promise<void> {
  const message = `The opponents that you chose earlier are now in ${shortPath(pathOf(config))}, so the score uses them too.`;
  if (await vscode.window.showInformationMessage(withoutLinks(message), "Show")) {
    await vscode.window.showTextDocument(config);
  }
}
