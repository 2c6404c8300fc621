import type { Core } from "../../core/src/core";
import { Emitter } from "./events";
import { DUNK, isOwn, languageOf, WARRIORS } from "./paths";
import type { Store } from "./storage";

const KEY = "file:";
const LONGEST_NAME = 60;

/** The visitor's files. Each change goes at once to the workers, to the browser's storage and to other tabs. */
export class Library {
  readonly onEdit = new Emitter<[path: string]>();
  /** A file has come or gone. */
  readonly onListing = new Emitter<[path: string]>();
  private readonly own = new Map<string, string>();

  constructor(
    private readonly disk: Core["files"],
    private readonly store: Store,
  ) {
    const follow = (key: string, text: string | null): void => {
      const path = key.slice(KEY.length);
      if (key.startsWith(KEY) && isOwn(path)) this.take(path, text);
    };
    for (const key of store.keys()) follow(key, store.get(key));
    store.onChange.listen(follow);
  }

  paths(folder = "/"): string[] {
    return [...this.own.keys()].filter((path) => path.startsWith(folder)).sort((a, b) => a.localeCompare(b));
  }

  /** Of any file, a bundled or a shared one too. */
  text(path: string): string | undefined {
    const bytes = this.own.has(path) ? undefined : this.disk.get(path);
    return bytes ? new TextDecoder().decode(bytes) : this.own.get(path);
  }

  /** Null deletes the file. */
  write(path: string, text: string | null): void {
    if (text === this.own.get(path)) return;
    this.store.set(KEY + path, text);
    this.take(path, text);
  }

  /** Makes a file, under another name if that one is taken, and returns its path. */
  add(name: string, text: string, reserved: string[] = []): string {
    const [folder, extension] = languageOf(name) === "dunk" ? [DUNK, ".dunk"] : [WARRIORS, ".red"];
    const words = name.replace(/\.(red|dunk|txt)$/i, "").match(/[\p{L}\p{N}_]+/gu) ?? ["warrior"];
    const stem = Array.from(words.join("-")).slice(0, LONGEST_NAME).join("");
    for (let copy = 1; ; copy++) {
      const path = `${folder}${stem}${copy > 1 ? `-${copy}` : ""}${extension}`;
      if (this.own.has(path) || reserved.includes(path)) continue;
      this.write(path, text);
      return path;
    }
  }

  private take(path: string, text: string | null): void {
    if (text === (this.own.get(path) ?? null)) return;
    const isEdit = text !== null && this.own.has(path);
    if (text === null) {
      this.own.delete(path);
      this.disk.delete(path);
    } else {
      this.own.set(path, text);
      this.disk.set(path, text);
    }
    (isEdit ? this.onEdit : this.onListing).emit(path);
  }
}
