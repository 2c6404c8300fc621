import type { Core } from "../../core/src/core";
import { Emitter } from "./events";
import { freePath, isOwn, nameOf, ownPath, stemOf } from "./paths";
import type { Store } from "./storage";

const KEY = "file:";
/** Set for an instant, to tell other tabs. A channel of its own would not keep its order with the files' keys. */
const RENAME_KEY = "renamed";

export function fileKey(path: string): string {
  return KEY + path;
}

export function isLibraryKey(key: string): boolean {
  return key.startsWith(KEY) || key === RENAME_KEY;
}

/** The visitor's files. Each change goes at once to the workers, to the browser's storage and to other tabs. */
export class Library {
  readonly onEdit = new Emitter<[path: string]>();
  /** A file has come or gone. */
  readonly onListing = new Emitter<[path: string]>();
  /** The new file is there, and the old one is gone. No listing follows for the old one. */
  readonly onRename = new Emitter<[from: string, to: string]>();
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
    store.onChange.listen((key, value) => {
      const [from = "", to = ""] = key === RENAME_KEY && value ? value.split("\n") : [];
      if (this.own.has(from) && this.own.has(to)) this.retire(from, to);
    });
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
    const path = freePath(name, new Set([...this.own.keys(), ...reserved]));
    this.write(path, text);
    return path;
  }

  /** If it throws, nothing has changed. */
  rename(from: string, name: string, reserved: string[]): void {
    const [text, stem] = [this.own.get(from), stemOf(name)];
    const to = ownPath(stem, from);
    if (text === undefined) throw new Error(`${nameOf(from)} has been renamed or deleted in another tab`);
    if (!stem) throw new Error("type a name with at least one letter or digit");
    if (to === from) return;
    if (reserved.includes(to)) throw new Error(`${nameOf(to)} belongs to a level. Choose another name`);
    if (this.own.has(to)) throw new Error(`you already have a file called ${nameOf(to)}. Choose another name`);
    // The old copy is only given up once the new one is as safe.
    this.store.set(KEY + to, text);
    if (this.store.hasRefused(KEY + to) && !this.store.hasRefused(KEY + from)) {
      this.store.set(KEY + to, null);
      throw new Error("this browser's storage is full. Delete a file first");
    }
    this.store.set(RENAME_KEY, `${from}\n${to}`);
    this.store.set(RENAME_KEY, null);
    this.store.set(KEY + from, null);
    this.take(to, text);
    this.retire(from, to);
  }

  private retire(from: string, to: string): void {
    this.own.delete(from);
    this.disk.delete(from);
    this.onRename.emit(from, to);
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
