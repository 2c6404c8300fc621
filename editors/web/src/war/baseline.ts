import { diffLines } from "diff";

import { html } from "../../../ui/src/dom";
import { ask, byId } from "../page";

export async function showChanges(baseline: string, present: string): Promise<void> {
  const rows = diffLines(baseline, present, { stripTrailingCr: true }).flatMap(({ added, removed, value }) => {
    const [tag, sign]: ["ins" | "del" | "span", string] = added ? ["ins", "+"] : removed ? ["del", "−"] : ["span", " "];
    const lines = value.replace(/\n$/, "").split("\n");
    return lines.map((line) => html(tag, "", `${sign} ${line}`));
  });
  byId("baseline-text", HTMLElement).replaceChildren(...rows);
  await ask(byId("baseline", HTMLDialogElement));
}
