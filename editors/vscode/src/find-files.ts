import * as vscode from "vscode";

/** VS Code can search these. In any other, `workspace.findFiles` may wait for ever for an extension that can. */
const SEARCHABLE = ["file", "vscode-remote", "vscode-vfs"];

/** The workspace's files that have one of these extensions. */
export async function findFiles(extensions: readonly string[], most?: number): Promise<vscode.Uri[]> {
  const glob = `**/*.{${extensions.join()}}`;
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri);
  const isSearchable = ({ scheme }: vscode.Uri): boolean => SEARCHABLE.includes(scheme);
  if (folders.every(isSearchable)) return vscode.workspace.findFiles(glob, undefined, most);
  const search = (folder: vscode.Uri): Thenable<vscode.Uri[]> =>
    isSearchable(folder)
      ? vscode.workspace.findFiles(new vscode.RelativePattern(folder, glob), undefined, most)
      : walk(folder, (name) => extensions.some((extension) => name.endsWith(`.${extension}`)));
  return (await Promise.all(folders.map(search))).flat().slice(0, most);
}

/** The files at any depth. As the binary does, it passes over what is hidden, and over links to folders. */
export async function walk(folder: vscode.Uri, isWanted: (name: string) => boolean): Promise<vscode.Uri[]> {
  const entries = await vscode.workspace.fs.readDirectory(folder).then(undefined, () => []);
  const found: vscode.Uri[][] = [];
  for (const [name, type] of entries.filter(([name]) => !name.startsWith("."))) {
    const uri = vscode.Uri.joinPath(folder, name);
    if (type === vscode.FileType.Directory) found.push(await walk(uri, isWanted));
    else if (type & vscode.FileType.File && isWanted(name)) found.push([uri]);
  }
  return found.flat();
}
