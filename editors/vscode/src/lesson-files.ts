import * as vscode from "vscode";

import type { Memory } from "./memory";
import { currentFolder, documentAt, exists } from "./paths";
import type { Server } from "./server";

export interface LessonFile {
  uri: vscode.Uri;
  name: string;
}

/** Where each lesson's file is, whatever it has been renamed to. No file is ever overwritten. */
export class LessonFiles {
  constructor(
    private readonly server: Server,
    private readonly memory: Memory,
  ) {}

  get last(): LessonFile | undefined {
    const { files, last = "" } = this.memory.lessons;
    const uri = files[last];
    return uri === undefined ? undefined : { uri: vscode.Uri.parse(uri), name: last };
  }

  async remember({ uri, name }: LessonFile): Promise<void> {
    await this.memory.setLessons({ files: { ...this.memory.lessons.files, [name]: uri.toString() }, last: name });
  }

  async followRenames({ files: moves }: vscode.FileRenameEvent): Promise<void> {
    const { files, last } = this.memory.lessons;
    const moved = (uri: string): string => {
      const move = moves.find(({ oldUri }) => `${uri}/`.startsWith(`${oldUri.toString()}/`));
      return move ? move.newUri.toString() + uri.slice(move.oldUri.toString().length) : uri;
    };
    const entries = Object.entries(files).map(([name, uri]) => [name, moved(uri)] as const);
    await this.memory.setLessons({ files: Object.fromEntries(entries), last });
  }

  /** The name of the lesson that a document answers. */
  async lessonOf(document: vscode.TextDocument | undefined): Promise<string | undefined> {
    if (document?.languageId !== "redcode") return undefined;
    return (await this.server.ask("corelab/lesson", document.uri, {}))?.name;
  }

  /** With no name, it is the first lesson that is not solved. Nothing, if the user names no folder for it. */
  async start(wanted: string | undefined): Promise<LessonFile | undefined> {
    const { file, text } = await this.server.ask("corelab/startLesson", undefined, { name: wanted });
    const name = file.replace(/\.red$/, "");
    const answersIt = async (uri: vscode.Uri): Promise<boolean> =>
      (await exists(uri)) && (await this.lessonOf(await documentAt(uri))) === name;
    const known = this.memory.lessons.files[name];
    if (known !== undefined && (await answersIt(vscode.Uri.parse(known))))
      return { uri: vscode.Uri.parse(known), name };
    const uri = await this.add(name, text, answersIt);
    return uri && { uri, name };
  }

  /** Writes a new file beside the lessons, under a number if its name is taken by one that will not do. */
  async add(
    stem: string,
    text: string,
    willDo?: (uri: vscode.Uri) => Promise<boolean>,
  ): Promise<vscode.Uri | undefined> {
    const folder = await this.folder();
    for (let copy = 1; folder; copy++) {
      const uri = vscode.Uri.joinPath(folder, copy > 1 ? `${stem}-${copy}.red` : `${stem}.red`);
      if (!(await exists(uri))) await vscode.workspace.fs.writeFile(uri, new TextEncoder().encode(text));
      else if (!(await willDo?.(uri))) continue;
      return uri;
    }
    return undefined;
  }

  private async folder(): Promise<vscode.Uri | undefined> {
    const beside = this.last && vscode.Uri.joinPath(this.last.uri, "..");
    if (beside && (await exists(beside))) return beside;
    const options = { canSelectFiles: false, canSelectFolders: true, title: "Choose a folder for the lessons' files" };
    return currentFolder() ?? (await vscode.window.showOpenDialog(options))?.[0];
  }
}
