import { execFile } from "node:child_process";
import { realpathSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import * as path from "node:path";
import { promisify } from "node:util";

import * as vscode from "vscode";
import { LanguageClient, type LanguageClientOptions } from "vscode-languageclient/node";

import { locateBinary } from "./binary-places";
import type { Engine } from "./engine";
import { messageOf } from "./errors";
import type { Naming } from "./naming";

/** Generous, as a virus scanner may hold up a program's first start. */
const STARTING_MS = 20_000;

const run = promisify(execFile);

/** The binary cannot read a virtual workspace. */
export async function findBinary(extensionPath: string): Promise<Engine | undefined> {
  if (vscode.workspace.workspaceFolders?.some(({ uri }) => uri.scheme !== "file")) return undefined;
  const command = locateBinary(extensionPath);
  if (!command) return undefined;
  try {
    await run(command, ["--version"], { timeout: STARTING_MS });
  } catch (error) {
    throw new Error(`The corelab binary does not start (${messageOf(error).trim()}).`, { cause: error });
  }
  return new Binary(command);
}

class Binary implements Engine {
  readonly naming: Naming = {
    path,
    fileSchemes: () => ["file"],
    pathOf: (uri) => uri.fsPath,
    uriOf: (file) => vscode.Uri.file(file),
    fs: { stat: (uri) => stat(uri.fsPath), readFile: (uri) => readFile(uri.fsPath) },
    identityOf(file) {
      try {
        return realpathSync.native(file);
      } catch {
        return path.resolve(file);
      }
    },
  };

  constructor(private readonly command: string) {}

  languageClient(options: LanguageClientOptions): LanguageClient {
    return new LanguageClient("corelab", "corelab", { command: this.command, args: ["lsp"] }, options);
  }

  debugAdapter(session: vscode.DebugSession): vscode.DebugAdapterDescriptor {
    return new vscode.DebugAdapterExecutable(this.command, ["dap"], { cwd: session.workspaceFolder?.uri.fsPath });
  }
}
