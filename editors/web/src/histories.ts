// The server writes each warrior's history to a file. Those of the visitor's own warriors are stored with them.

import type { Core } from "../../core/src/core";
import { isOwn } from "./paths";
import type { Store } from "./storage";

const KEY = "kept:";
const FOLDER = "/.cache/history/";

/** As much of the file as the page reads. */
interface Stored {
  path: string;
  versions: unknown[];
}

export function isHistoryKey(key: string): boolean {
  return key.startsWith(KEY + FOLDER);
}

/** Nothing, if it is damaged. */
export function warriorOfHistory(text: string): string | undefined {
  try {
    const { path, versions } = JSON.parse(text) as Stored;
    return isOwn(path) && versions.length > 0 ? path : undefined;
  } catch {
    return undefined;
  }
}

/** Before the server starts. */
export function keepHistories(disk: Core["files"], store: Store): void {
  const take = (key: string, text: string | null): void => {
    if (!isHistoryKey(key)) return;
    if (text === null) disk.delete(key.slice(KEY.length));
    else disk.set(key.slice(KEY.length), text);
  };
  for (const key of store.keys()) take(key, store.get(key));
  store.onChange.listen(take);
  disk.onWrite((path, bytes) => {
    if (!isHistoryKey(KEY + path)) return;
    const text = new TextDecoder().decode(bytes);
    store.set(KEY + path, warriorOfHistory(text) ? text : null);
  });
}
