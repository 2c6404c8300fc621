// Whether the visitor's work will still be here next time.

import type { Tools } from "./game";
import { byId } from "./page";

/** A page on plain http has neither of these. */
const { storage, serviceWorker } = navigator as Partial<Navigator>;

/** Lets the page start with no network. Call it once all is loaded, so that nothing is downloaded twice. */
export function keepForOffline(): void {
  // A private window may refuse, and a dropped network will. This page needs neither, and the next load asks again.
  serviceWorker?.register("service-worker.js").catch(console.warn);
}

/** Some browsers put the question to the visitor, so it waits until there is more to keep than the starters. */
export function protectWork({ library }: Tools, starters: string[]): void {
  let hasAsked = false;
  const consider = (path: string): void => {
    const text = library.text(path);
    if (hasAsked || text === undefined || starters.includes(text)) return;
    hasAsked = true;
    void storage?.persist();
  };
  library.paths().forEach(consider);
  library.onEdit.listen(consider);
  library.onListing.listen(consider);
}

export async function describeSafety({ store }: Tools): Promise<void> {
  const state = store.isRefusing ? "refused" : (await storage?.persisted()) ? "kept" : "at-risk";
  for (const each of ["refused", "kept", "at-risk"]) byId(`work-${each}`, HTMLElement).hidden = each !== state;
}
