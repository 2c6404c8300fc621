import * as vscode from "vscode";
import { type BaseLanguageClient, DidSaveTextDocumentNotification } from "vscode-languageclient";

import { isWarrior } from "./languages";
import { statOf } from "./paths";

/** Longer than a window and the server take to start. */
const JUST_NOW_MS = 60_000;

/**
 * Tells a server that has just started of the saves that it missed, so that it scores them. One may be older than the
 * extension itself, so only the file's time can tell.
 */
export async function tellOfEarlySaves(client: BaseLanguageClient): Promise<void> {
  for (const warrior of vscode.workspace.textDocuments.filter(isWarrior)) {
    const stat = await statOf(warrior.uri);
    if (!stat || Math.abs(Date.now() - stat.mtime) > JUST_NOW_MS || !client.isRunning()) continue;
    const params = client.code2ProtocolConverter.asSaveTextDocumentParams(warrior);
    await client.sendNotification(DidSaveTextDocumentNotification.type, params);
  }
}
