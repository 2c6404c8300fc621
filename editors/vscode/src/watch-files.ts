import * as vscode from "vscode";

export function watchFiles(pattern: vscode.GlobPattern, listener: (uri: vscode.Uri) => void): vscode.FileSystemWatcher {
  const watcher = vscode.workspace.createFileSystemWatcher(pattern);
  for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) event(listener);
  return watcher;
}
