import { html, withCode } from "../../ui/src/dom";
import { byId } from "./page";

export interface Entry {
  usage: string;
  meaning: string;
}

/** Fills a folded list of a language's words when it is opened. */
export function listWhenOpened(id: string, entries: () => Promise<Entry[]>): void {
  const details = byId(id, HTMLDetailsElement);
  details.ontoggle = async () => {
    const rows = (await entries()).flatMap(({ usage, meaning }) => [
      html("dt", "", html("code", "", usage)),
      html("dd", "", ...withCode(meaning)),
    ]);
    details.querySelector("dl")?.replaceChildren(...rows);
  };
}
