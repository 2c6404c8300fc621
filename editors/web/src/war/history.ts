// The dialog of a warrior's earlier versions.

import { diffLines } from "diff";

import type { ListedVersion } from "../../../core/src/protocol";
import { html, withCode } from "../../../ui/src/dom";
import { difference } from "../editor/difference";
import type { Tools } from "../game";
import { ask, button, byId, showPane } from "../page";
import { isOwn } from "../paths";

/** It opens on the baseline, or else on the latest version that differs. Says whether the baseline has changed. */
export async function showHistory(tools: Tools, program: string, startsAtBaseline: boolean): Promise<boolean> {
  const { server, library } = tools;
  const versions = await server.execute("corelab.history", program);
  const first = versions.find(({ isBaseline, isPresent }) => (startsAtBaseline ? isBaseline : !isPresent));
  let chosen = first ?? (startsAtBaseline ? undefined : versions[0]);
  if (!chosen) throw new Error(`this warrior has no ${startsAtBaseline ? "baseline" : "versions"} yet`);

  const rows = versions.map((version) => button(describe(version), choose.bind(undefined, version)));
  function choose(version: ListedVersion): void {
    chosen = version;
    rows.forEach((row, index) => (row.ariaPressed = String(versions[index] === version)));
    byId("version-heading", HTMLElement).textContent = version.isPresent
      ? `Version ${version.number} is the present text`
      : `What has changed since version ${version.number}`;
    byId("version-text", HTMLElement).replaceChildren(...changes(version.text, library.text(program) ?? ""));
    byId("restore-version", HTMLButtonElement).disabled = version.isPresent || !isOwn(program);
    byId("measure-from", HTMLButtonElement).disabled = !version.canBeBaseline;
    const list = byId("version-text", HTMLElement);
    list.scrollTop = (list.querySelector<HTMLElement>("ins, del")?.offsetTop ?? 0) - list.clientHeight / 3;
  }
  byId("versions", HTMLElement).replaceChildren(...rows);
  const closed = ask(byId("history", HTMLDialogElement));
  choose(chosen);
  rows[versions.indexOf(chosen)]?.focus();

  const answer = await closed;
  if (answer === "baseline") await server.execute("corelab.setBaseline", program, { version: chosen.number });
  if (answer === "restore") await restore(tools, program, chosen.number);
  return answer === "baseline";
}

/** As an edit, which Undo takes back. */
async function restore({ server, editors }: Tools, program: string, version: number): Promise<void> {
  const editor = editors.open(program);
  const kept = editor.state.doc;
  const text = await server.execute("corelab.restoreVersion", program, { version });
  if (editor.state.doc !== kept) throw new Error("the warrior has just changed, so try again");
  editor.dispatch({ changes: difference(kept.toString(), text), userEvent: "restore" });
  showPane("code");
  editors.show(program).focus();
}

function describe({ title, news, basis, isBaseline, isPresent }: ListedVersion): HTMLElement[] {
  const roles = [isPresent && "in the editor", isBaseline && "baseline"].flatMap((role) =>
    role ? html("span", "role", role) : [],
  );
  const details = withCode([news, basis].filter(Boolean).join(" · "));
  return [html("strong", "", title, ...roles), html("span", "quiet", ...details)];
}

function changes(old: string, present: string): HTMLElement[] {
  return diffLines(old, present, { stripTrailingCr: true }).flatMap(({ added, removed, value }) => {
    const [tag, sign]: ["ins" | "del" | "span", string] = added ? ["ins", "+"] : removed ? ["del", "−"] : ["span", " "];
    const lines = value.replace(/\n$/, "").split("\n");
    return lines.map((line) => html(tag, "", `${sign} ${line}`));
  });
}
