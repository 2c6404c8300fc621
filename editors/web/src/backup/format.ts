// corelab.zip: each file under its own path, and the rest of the store in one entry.

import type { Tools } from "../game";
import { isLibraryKey } from "../library";
import { nameOf } from "../paths";
import { unzip, zip } from "./zip";

const STORE_ENTRY = "corelab.json";
const VERSION = 1;
/** In any folder, since Safari unpacks what it downloads, and packing it again adds one. macOS adds hidden files too. */
const ENTRIES = /(^|\/)(corelab\.json|(warriors|lessons)\/[^./\n][^/\n]*\.red|dunk\/[^./\n][^/\n]*\.dunk)$/;

export interface Backup {
  files: [path: string, text: string][];
  keys: [key: string, value: string][];
}

export function pack({ library, store }: Pick<Tools, "library" | "store">): Uint8Array<ArrayBuffer> {
  const files = library.paths().map((path): [string, string] => [path.slice(1), library.text(path) ?? ""]);
  const keys = store.keys().filter((key) => !isLibraryKey(key));
  const rest = { version: VERSION, store: Object.fromEntries(keys.map((key) => [key, store.get(key)])) };
  return zip([...files, [STORE_ENTRY, JSON.stringify(rest)]]);
}

export async function unpack(file: File): Promise<Backup> {
  const entries = await unzip(file, ENTRIES);
  if (entries.length === 0) throw new Error("it is not a backup: it has no folder called `warriors` or `dunk`");
  const rest = entries.find(([name]) => nameOf(name) === STORE_ENTRY);
  const files = entries.filter(([name]) => nameOf(name) !== STORE_ENTRY);
  return {
    files: files.map(([name, text]) => [`/${name.split("/").slice(-2).join("/")}`, text]),
    keys: rest ? keysIn(rest[1]) : [],
  };
}

function keysIn(text: string): Backup["keys"] {
  const damaged = `its ${STORE_ENTRY} is damaged`;
  let version: unknown, entries: [string, unknown][];
  try {
    const rest = JSON.parse(text) as { version: unknown; store?: object };
    [version, entries] = [rest.version, Object.entries(rest.store ?? {})];
  } catch (cause) {
    throw new Error(damaged, { cause });
  }
  if (Number(version) > VERSION) throw new Error("it comes from a newer playground. Load the page again, and retry");
  if (version !== VERSION || entries.some(([, value]) => typeof value !== "string")) throw new Error(damaged);
  return (entries as Backup["keys"]).filter(([key]) => !isLibraryKey(key));
}
