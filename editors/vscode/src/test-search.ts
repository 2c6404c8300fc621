import * as vscode from "vscode";

import { hasClaim } from "./claims";
import { findFiles } from "./find-files";
import { extensionsOf, isFileIn, schemes } from "./languages";
import { path, pathOf, quickestFs } from "./naming";
import { exists, isFolder } from "./paths";

/** The server reads no larger file. */
const MOST_BYTES = 1 << 20;
const FILES_AT_ONCE = 32;

/** Finds the files with tests. It opens no document, and reads a warrior only once, since a hill can have thousands. */
export class TestSearch {
  private readonly claimsByPath = new Map<string, Promise<boolean>>();

  /** Those in the workspace or open. An open text counts in place of its file. */
  async all(): Promise<vscode.Uri[]> {
    const { workspace } = vscode;
    const [found, warriors] = await Promise.all([findFiles(extensionsOf("dunk")), findFiles(extensionsOf("redcode"))]);
    const queue = warriors.values();
    const readOn = async (): Promise<void> => {
      for (const uri of queue) if (await this.hasClaims(uri)) found.push(uri);
    };
    await Promise.all(Array.from({ length: FILES_AT_ONCE }, readOn));
    const open = new Set(workspace.textDocuments.map(({ uri }) => uri.toString()));
    const closed = found.filter((uri) => !open.has(uri.toString()));
    const tested = workspace.textDocuments.filter(hasTests);
    // A document can stay open after its file has gone.
    const present = await Promise.all(tested.map(async ({ uri, isUntitled }) => isUntitled || (await exists(uri))));
    return [...closed, ...tested.filter((_, index) => present[index]).map(({ uri }) => uri)];
  }

  /** After a change on disk to a file, or to a whole folder. */
  forget(changed: vscode.Uri): void {
    const place = pathOf(changed);
    if (this.claimsByPath.delete(place) || isFileIn("redcode", changed)) return;
    for (const file of this.claimsByPath.keys()) if (file.startsWith(place + path.sep)) this.claimsByPath.delete(file);
  }

  forgetAll(): void {
    this.claimsByPath.clear();
  }

  private hasClaims(uri: vscode.Uri): Promise<boolean> {
    const [fs, file] = [quickestFs(), pathOf(uri)];
    const read = async (): Promise<boolean> =>
      (await fs.stat(uri)).size <= MOST_BYTES && hasClaim(new TextDecoder().decode(await fs.readFile(uri)));
    const answer = this.claimsByPath.get(file) ?? read().catch(() => false);
    this.claimsByPath.set(file, answer);
    return answer;
  }
}

export function hasTests(document: vscode.TextDocument): boolean {
  const { languageId, uri } = document;
  const isTested = languageId === "dunk" || (languageId === "redcode" && hasClaim(document.getText()));
  return isTested && schemes().includes(uri.scheme);
}

export async function couldHoldTests(uri: vscode.Uri): Promise<boolean> {
  return isFileIn("redcode", uri) || isFileIn("dunk", uri) || isFolder(uri);
}
