import { diffLines } from "diff";

import { byId, html } from "../../../vscode/webview/dom";
import { ask } from "../page";

export async function showChanges(baseline: string, present: string): Promise<void> {
  const rows = diffLines(baseline, present, { stripTrailingCr: true }).flatMap(({ added, removed, value }) => {
    const [tag, sign] = added ? ["ins", "+"] : removed ? ["del", "−"] : ["span", " "];
    const lines = value.replace(/\n$/, "").split("\n");
    return lines.map((line) => html(tag, "", `${sign} ${line}`));
  });
  byId("baseline-text", HTMLElement).replaceChildren(...rows);
  await ask(byId("baseline", HTMLDialogElement));
}
