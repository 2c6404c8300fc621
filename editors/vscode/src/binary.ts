import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";

import * as vscode from "vscode";

export interface Output {
  stdout: string;
  stderr: string;
}

/** Finds the corelab binary and runs its commands. */
export class Binary {
  constructor(private readonly extensionPath: string) {}

  /** Throws an error that says what to do, if there is none. */
  locate(): string {
    // The manifest restricts this setting, so an untrusted workspace's value never arrives here.
    const chosen = vscode.workspace.getConfiguration("corelab").get("path", "").trim();
    const candidates = chosen
      ? placesOf(chosen)
      : [path.join(this.extensionPath, "dist", "corelab"), ...onPath("corelab")];
    const suffixes = process.platform === "win32" ? [".exe", ""] : [""];
    const found = candidates.flatMap((file) => suffixes.map((suffix) => file + suffix)).find(isExecutable);
    if (found) return found;
    throw new Error(
      chosen
        ? `The setting corelab.path names "${chosen}", which is not a program. Correct it, or clear it to use the usual corelab.`
        : "The corelab binary was not found. Put it on PATH, name it in the setting corelab.path, or install the .vsix for your platform, which has it inside.",
    );
  }

  /** Exit status 1 is a result, such as a failed task, so only graver ones reject. */
  run(args: string[], options: { cwd?: string; input?: string } = {}): Promise<Output> {
    return new Promise((resolve, reject) => {
      const child = execFile(
        this.locate(),
        args,
        { cwd: options.cwd, maxBuffer: 64 << 20 },
        (error, stdout, stderr) => {
          if (error && error.code !== 1) reject(new Error(stderr.trim() || error.message));
          else resolve({ stdout, stderr });
        },
      );
      // A command that stops reading early reports why through its exit status.
      child.stdin?.on("error", () => undefined).end(options.input);
    });
  }
}

function placesOf(chosen: string): string[] {
  if (path.isAbsolute(chosen)) return [chosen];
  if (/^~[/\\]/.test(chosen)) return [path.join(homedir(), chosen.slice(2))];
  if (path.basename(chosen) === chosen) return onPath(chosen);
  const folders = vscode.workspace.isTrusted ? (vscode.workspace.workspaceFolders ?? []) : [];
  return folders.map((folder) => path.join(folder.uri.fsPath, chosen.replace("${workspaceFolder}", ".")));
}

function onPath(name: string): string[] {
  // A relative entry would let the open folder supply the binary.
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.map((folder) => path.join(folder, name));
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
