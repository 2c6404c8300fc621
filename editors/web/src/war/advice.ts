// The searches: starting one, showing what it has found, and putting its edits in the text.

import type { TextEdit } from "vscode-languageserver-protocol";

import type { Advice } from "../../../core/src/protocol";
import type { AdviceAction } from "../../../ui/src/report/host";
import type { ReportView } from "../../../ui/src/report/view";
import { renewHints } from "../editor/annotations";
import { spanOf } from "../editor/lsp";
import type { Tools } from "../game";
import { showPane } from "../page";
import { isOwn, pathOf } from "../paths";
import { lineUp, type Subject } from "./lineup";

export class Adviser {
  private readonly known = new Map<string, Advice>();
  private subject: Subject | undefined;

  constructor(
    private readonly tools: Tools,
    private readonly view: ReportView,
  ) {
    tools.server.onAdvice.listen(this.hear.bind(this));
    tools.server.onEdits.listen(this.edit.bind(this));
  }

  follow(subject: Subject | undefined): void {
    this.subject = subject;
    this.view.showAdvice(this.known.get(subject?.program ?? "") ?? null);
  }

  /** A search meets the opponents of the score. `path` is the file that a code action was offered in. */
  async obey({ command, options }: Pick<AdviceAction, "command" | "options">, path?: string): Promise<void> {
    const { tools, subject } = this;
    if (!subject) return;
    if (path && path !== subject.program) throw new Error("first choose this file in the Warrior list");
    const isAnEdit = command === "corelab.takeChanges" || (options && "part" in options);
    if (isAnEdit && !isOwn(subject.program)) throw new Error("edit a copy of this warrior to change it");
    const { opponents } = await lineUp(tools, subject);
    showPane("score");
    await tools.server.execute(command, subject.program, { ...options, ...(opponents.length > 0 && { opponents }) });
  }

  private hear(advice: Advice): void {
    const path = pathOf(advice.uri);
    const hasNewWorth = JSON.stringify(advice.worth) !== JSON.stringify(this.known.get(path)?.worth ?? null);
    this.known.set(path, advice);
    if (path !== this.subject?.program) return;
    this.view.showAdvice(advice);
    if (hasNewWorth) this.tools.editors.open(path).dispatch({ effects: renewHints.of(null) });
  }

  /** As one edit, which Undo takes back. */
  private edit(path: string, edits: TextEdit[]): void {
    const editor = this.tools.editors.open(path);
    const changes = edits.map(({ range, newText }) => ({ ...spanOf(editor.state.doc, range), insert: newText }));
    editor.dispatch({ changes, userEvent: "improve" });
    this.tools.server.tellOfChanges();
  }
}
