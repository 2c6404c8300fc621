import { Emitter } from "./events";

/** Another format gets another number, so that two versions of the page never read or spoil each other's data. */
const PREFIX = "corelab.1.";
const TRIAL_KEY = "corelab.trial";

/** What outlasts the page. Each file has a key of its own, so that two tabs do not overwrite each other's work. */
export class Store {
  /** Another tab or a backup has set a key, or removed it. */
  readonly onChange = new Emitter<[key: string, value: string | null]>();
  /** The browser has begun to refuse what it is given, or has taken it all after all. */
  readonly onRefusal = new Emitter<[isRefusing: boolean]>();
  private readonly refused = new Map<string, string | null>();

  constructor() {
    addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(PREFIX)) this.onChange.emit(key.slice(PREFIX.length), newValue);
    });
    // A page that Back has brought out of the browser's cache has missed those events, of removals too.
    let known: string[] = [];
    addEventListener("pagehide", () => (known = this.keys()));
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) for (const key of new Set([...this.keys(), ...known])) this.onChange.emit(key, this.get(key));
    });
  }

  get isRefusing(): boolean {
    return this.refused.size > 0;
  }

  hasRefused(key: string): boolean {
    return this.refused.has(key);
  }

  get(key: string): string | null {
    return this.refused.has(key) ? (this.refused.get(key) ?? null) : attempt(() => localStorage.getItem(PREFIX + key));
  }

  keys(): string[] {
    const all = attempt(() => Object.keys(localStorage)) ?? [];
    const stored = all.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    return [...new Set([...stored, ...this.refused.keys()])].filter((key) => this.refused.get(key) !== null);
  }

  /** Only trying tells. The trial's key has no version, so that other tabs pass over it. */
  hasRoomFor(entries: string[][]): boolean {
    const fits = attempt(() => put(TRIAL_KEY, entries.map((entry) => PREFIX + entry.join("")).join("")));
    attempt(() => put(TRIAL_KEY, null));
    return fits !== null;
  }

  /** Sets a key that belongs to another part of the page, and tells that part. */
  adopt(key: string, value: string): void {
    this.set(key, value);
    this.onChange.emit(key, value);
  }

  /** Null removes the key. Whatever was refused earlier is tried again, since there may be room now. */
  set(key: string, value: string | null): void {
    const wasRefusing = this.isRefusing;
    this.refused.delete(key);
    for (const [name, text] of [[key, value] as const, ...this.refused]) {
      if (attempt(() => put(PREFIX + name, text))) this.refused.delete(name);
      else this.refused.set(name, text);
    }
    if (this.isRefusing !== wasRefusing) this.onRefusal.emit(this.isRefusing);
  }
}

function put(key: string, value: string | null): true {
  if (value === null) localStorage.removeItem(key);
  else localStorage.setItem(key, value);
  return true;
}

/** Even naming `localStorage` throws where the browser forbids it. */
function attempt<T>(access: () => T): T | null {
  try {
    return access();
  } catch {
    return null;
  }
}
