import { existsSync, statSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import * as path from "node:path";

import * as vscode from "vscode";

import { hasClaim } from "./claims";
import { isWarriorFile, SCHEMES, WARRIOR_FILES } from "./languages";

const DUNK_FILES = "**/*.{dunk,DUNK}";
/** The server reads no larger file. */
const MOST_BYTES = 1 << 20;
const FILES_AT_ONCE = 32;

/** Finds the files with tests. It opens no document, and reads a warrior only once, since a hill can have thousands. */
export class TestSearch {
  private readonly claimsByPath = new Map<string, Promise<boolean>>();

  /** Those in the workspace or open. An open text counts in place of its file. */
  async all(): Promise<vscode.Uri[]> {
    const { workspace } = vscode;
    const [found, warriors] = await Promise.all([workspace.findFiles(DUNK_FILES), workspace.findFiles(WARRIOR_FILES)]);
    const queue = warriors.values();
    const readOn = async (): Promise<void> => {
      for (const uri of queue) if (await this.hasClaims(uri.fsPath)) found.push(uri);
    };
    await Promise.all(Array.from({ length: FILES_AT_ONCE }, readOn));
    const open = new Set(workspace.textDocuments.map(({ uri }) => uri.toString()));
    const closed = found.filter((uri) => !open.has(uri.toString()));
    return [...closed, ...workspace.textDocuments.filter(hasTests).map(({ uri }) => uri)];
  }

  /** After a change on disk to a file, or to a whole folder. */
  forget(changed: vscode.Uri): void {
    const { fsPath } = changed;
    if (this.claimsByPath.delete(fsPath) || isWarriorFile(changed)) return;
    for (const file of this.claimsByPath.keys()) if (file.startsWith(fsPath + path.sep)) this.claimsByPath.delete(file);
  }

  forgetAll(): void {
    this.claimsByPath.clear();
  }

  private hasClaims(file: string): Promise<boolean> {
    const read = async (): Promise<boolean> =>
      (await stat(file)).size <= MOST_BYTES && hasClaim(await readFile(file, "utf8"));
    const answer = this.claimsByPath.get(file) ?? read().catch(() => false);
    this.claimsByPath.set(file, answer);
    return answer;
  }
}

export function hasTests(document: vscode.TextDocument): boolean {
  const { languageId, uri, isUntitled } = document;
  const isTested = languageId === "dunk" || (languageId === "redcode" && hasClaim(document.getText()));
  // A document can stay open after its file has gone.
  return isTested && SCHEMES.includes(uri.scheme) && (isUntitled || existsSync(uri.fsPath));
}

export function couldHoldTests(uri: vscode.Uri): boolean {
  try {
    return isWarriorFile(uri) || /\.dunk$/i.test(uri.path) || statSync(uri.fsPath).isDirectory();
  } catch {
    return false;
  }
}
