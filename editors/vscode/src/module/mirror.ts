import * as path from "pathe";
import * as vscode from "vscode";

import type { Files, Look } from "../../../core/src/core";
import { messageOf } from "../errors";
import { walk } from "../find-files";
import type { Naming } from "../naming";
import { statOf } from "../paths";
import { watchFiles } from "../watch-files";
import { CACHE, isAtOrBelow } from "./naming";

/** One more than corelab reads, so that it can tell that a file is too large. */
const MOST_BYTES = (1 << 20) + 1;
const FILES_AT_ONCE = 32;
/** For the module, a folder exists only while it holds a file. It lists no hidden one. */
const FOLDER_MARK = ".folder";

/** Reads through VS Code the files that the module looks for, and no others, and keeps them fresh. */
export class Mirror implements vscode.Disposable {
  private readonly looked = new Map<string, Promise<void>>();
  private readonly listings = new Map<string, Required<Look> & { done: Promise<void> }>();
  private readonly watched = new Set<string>();
  private readonly subscriptions: vscode.Disposable[];
  private lastChange = Promise.resolve();

  constructor(
    private readonly files: Files,
    private readonly naming: Naming,
    private readonly log: vscode.LogOutputChannel,
  ) {
    files.onWrite((file, content) => {
      this.inTurn(() => vscode.workspace.fs.writeFile(naming.uriOf(file), content));
    });
    this.subscriptions = [
      watchFiles("**/*", this.follow.bind(this)),
      // A watcher is late, and some file systems have none.
      vscode.workspace.onDidSaveTextDocument(({ uri }) => {
        this.follow(uri);
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (!document.isDirty) this.follow(document.uri);
      }),
    ];
  }

  /** Resolves when the changes that are known so far have been carried over, either way. */
  settled(): Promise<void> {
    return this.lastChange;
  }

  async fetch(looks: Look[]): Promise<void> {
    await Promise.all(
      looks.map((look) => (look.extensions ? this.list(look.path, look.extensions) : this.look(look.path))),
    );
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private look(file: string): Promise<void> {
    const known = this.looked.get(file);
    if (known) return known;
    // A listing has its own watcher.
    if (this.listingsOf(file).length === 0) this.watchOutside(path.dirname(file), "*");
    const done = this.files.get(file) ? Promise.resolve() : this.copy(file);
    this.looked.set(file, done);
    return done;
  }

  private list(folder: string, extensions: string[]): Promise<void> {
    const key = `${extensions.join()}:${folder}`;
    const listing = this.listings.get(key) ?? { path: folder, extensions, done: this.walk(folder, extensions) };
    this.listings.set(key, listing);
    this.watchOutside(folder, "**/*");
    return listing.done;
  }

  private listingsOf(file: string): Required<Look>[] {
    return [...this.listings.values()].filter((listing) => isAtOrBelow(file, listing.path));
  }

  private watchOutside(folder: string, glob: string): void {
    if (isAtOrBelow(folder, CACHE)) return;
    const uri = this.naming.uriOf(folder);
    if (vscode.workspace.getWorkspaceFolder(uri) ?? this.watched.has(glob + folder)) return;
    this.watched.add(glob + folder);
    this.subscriptions.push(watchFiles(new vscode.RelativePattern(uri, glob), this.follow.bind(this)));
  }

  /** Says nothing of what lies below a folder. */
  private async copy(file: string): Promise<void> {
    const type = (await statOf(this.naming.uriOf(file)))?.type ?? vscode.FileType.Unknown;
    if (type & vscode.FileType.File) return this.read(file);
    this.files.delete(file);
    const mark = path.join(file, FOLDER_MARK);
    if (type & vscode.FileType.Directory) {
      if (!this.files.get(mark)) this.files.set(mark, "");
    } else if (this.files.hasFolder(file)) {
      for (const gone of this.files.paths()) if (isAtOrBelow(gone, file)) this.files.delete(gone);
    }
  }

  private async read(file: string): Promise<void> {
    try {
      this.files.set(file, (await vscode.workspace.fs.readFile(this.naming.uriOf(file))).subarray(0, MOST_BYTES));
    } catch (error) {
      this.files.delete(file);
      this.log.warn(`Cannot read ${file}: ${messageOf(error)}`);
    }
  }

  private async walk(folder: string, extensions: string[]): Promise<void> {
    const queue = (await walk(this.naming.uriOf(folder), (name) => hasExtension(name, extensions))).values();
    const readOn = async (): Promise<void> => {
      for (const uri of queue) await this.read(this.naming.pathOf(uri));
    };
    await Promise.all(Array.from({ length: FILES_AT_ONCE }, readOn));
  }

  /** A folder that comes, goes or moves is one event. */
  private follow(uri: vscode.Uri): void {
    if (!this.naming.fileSchemes().includes(uri.scheme)) return;
    const changed = this.naming.pathOf(uri);
    // The module writes there itself, and may be ahead of the disk.
    if (isAtOrBelow(changed, CACHE)) return;
    const looked = [...this.looked.keys()].filter((file) => isAtOrBelow(file, changed));
    const below = [...this.listings.values()].filter((listing) => isAtOrBelow(listing.path, changed));
    const above = this.listingsOf(changed);
    if (looked.length + below.length + above.length === 0) return;
    this.inTurn(async () => {
      const type = (await statOf(uri))?.type;
      const isListed = above.some(({ extensions }) => hasExtension(changed, extensions));
      if (type === undefined || isListed) looked.push(changed);
      for (const file of new Set(looked)) await this.copy(file);
      if (type === vscode.FileType.Directory) for (const { extensions } of above) await this.walk(changed, extensions);
      for (const listing of below) if (listing.path !== changed) await this.walk(listing.path, listing.extensions);
    });
  }

  private inTurn(work: () => Thenable<void>): void {
    this.lastChange = this.lastChange.then(work).catch((error: unknown) => {
      this.log.warn(messageOf(error));
    });
  }
}

function hasExtension(file: string, extensions: string[]): boolean {
  return extensions.includes(path.extname(file).slice(1).toLowerCase());
}
