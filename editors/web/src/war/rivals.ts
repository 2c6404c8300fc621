// The opponents that the visitor has chosen for the score. With none, it is the bundled set.

import type { Store } from "../storage";

export const RIVALS_KEY = "rivals";

export function storedRivals(store: Store): string[] {
  return store.get(RIVALS_KEY)?.split("\n") ?? [];
}

export function storeRivals(store: Store, paths: string[]): void {
  store.set(RIVALS_KEY, [...new Set(paths)].join("\n") || null);
}
