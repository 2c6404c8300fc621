import type { Look } from "./wire";

type Listener<Content> = (path: string, content: Content) => void;

/** The disk that all workers see. Paths are absolute, with slashes. A change is seen by every later message. */
export class Files {
  private readonly contents = new Map<string, Uint8Array>();
  private readonly copies = new Set<Listener<Uint8Array | undefined>>();
  private readonly writeListeners: Listener<Uint8Array>[] = [];
  /** For each file and each folder above it, the revision of its last change. */
  private readonly changes = new Map<string, number>();
  private lastRevision = 0;

  get revision(): number {
    return this.lastRevision;
  }

  set(path: string, content: string | Uint8Array): void {
    // Copied, since a view would take all of its buffer to each worker.
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);
    const old = this.contents.get(path);
    if (old?.length === bytes.length && old.every((byte, index) => byte === bytes[index])) return;
    this.store(path, bytes);
    this.noteChange(path);
  }

  delete(path: string): void {
    if (!this.contents.delete(path)) return;
    for (const update of this.copies) update(path, undefined);
    this.noteChange(path);
  }

  get(path: string): Uint8Array | undefined {
    return this.contents.get(path);
  }

  hasFolder(path: string): boolean {
    return this.changes.has(path) && this.paths().some((file) => file.startsWith(`${path}/`));
  }

  paths(): string[] {
    return [...this.contents.keys()];
  }

  /** corelab keeps bundled opponents and histories in /.cache. Each is here before any answer that names it. */
  onWrite(listener: Listener<Uint8Array>): void {
    this.writeListeners.push(listener);
  }

  /** For a worker's own copy: what there is now, and each change until `stop`. */
  mirror(update: Listener<Uint8Array | undefined>): { now: ReadonlyMap<string, Uint8Array>; stop: () => void } {
    this.copies.add(update);
    return { now: this.contents, stop: () => this.copies.delete(update) };
  }

  /** A worker has written it. */
  adopt(path: string, content: Uint8Array): void {
    this.store(path, content);
    for (const listener of this.writeListeners) listener(path, content);
  }

  /** Whether the host has changed anything that these looks could have seen. */
  haveChanged(looks: Look[], since: number): boolean {
    return looks.some(({ path }) => (this.changes.get(path) ?? 0) > since);
  }

  private store(path: string, content: Uint8Array): void {
    this.contents.set(path, content);
    for (const update of this.copies) update(path, content);
  }

  private noteChange(path: string): void {
    this.lastRevision++;
    for (let place = path; place; place = place.slice(0, Math.max(0, place.lastIndexOf("/")))) {
      this.changes.set(place, this.lastRevision);
    }
    this.changes.set("/", this.lastRevision);
  }
}
