// The server writes the progress in each lesson to a file, which is stored here.

import type { Core } from "../../core/src/core";
import type { Store } from "./storage";

export const PROGRESS_KEY = "course:";
const FOLDER = "/.cache/course/";

/** The further a lesson has come, the higher. */
export function progressIn(text: string): number {
  return text.match(/\btrue\b/g)?.length ?? 0;
}

/** Before the server starts. */
export function keepProgress(disk: Core["files"], store: Store): void {
  const take = (key: string, text: string | null): void => {
    if (key.startsWith(PROGRESS_KEY) && text !== null) disk.set(FOLDER + key.slice(PROGRESS_KEY.length), text);
  };
  for (const key of store.keys()) take(key, store.get(key));
  store.onChange.listen(take);
  disk.onWrite((path, bytes) => {
    if (path.startsWith(FOLDER)) store.set(PROGRESS_KEY + path.slice(FOLDER.length), new TextDecoder().decode(bytes));
  });
}
