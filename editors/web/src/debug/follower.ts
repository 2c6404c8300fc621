import type { DebugProtocol as Dap } from "@vscode/debugprotocol";
import { EditorView } from "@codemirror/view";

import type { InlineValue } from "../../../core/src/protocol";
import { html } from "../../../ui/src/dom";
import { latestOnly } from "../../../ui/src/latest-only";
import type { Editors } from "../editor/editors";
import { showPosition } from "../editor/position";
import { byId } from "../page";
import type { Picture } from "./picture";
import type { Run } from "./run";

/** In steps a second. Above it, the mark on the next line would only flicker. */
const FASTEST_FOLLOWED = 10;

/** Keeps the editor in step with the run: the line that is next, and what it is about to do. */
export class Follower {
  private readonly next = byId("next", HTMLElement);

  constructor(
    private readonly run: Run,
    private readonly editors: Editors,
    private readonly picture: Picture,
  ) {
    const mark = latestOnly<true>(this.mark.bind(this)).bind(undefined, true);
    run.onChange.listen(mark);
    editors.onShow.listen(mark);
    run.onStop.listen(this.followStop.bind(this));
  }

  /** The warrior whose file is in view. */
  get threadId(): number {
    return this.run.view?.threads.find(({ path }) => path === this.editors.shown)?.id ?? 1;
  }

  private async mark(): Promise<void> {
    const { view, isLive, problem } = this.run;
    const path = this.editors.shown;
    const isTooFast = view?.running && view.kind === "core" && (this.picture.speed ?? Infinity) > FASTEST_FOLLOWED;
    const isFollowed = isLive && !problem && !isTooFast;
    const [frame, values] = isFollowed ? await Promise.all([this.topFrame(this.threadId), this.valuesIn(path)]) : [];
    const editor = this.editors.views.get(path);
    if (!editor) return;
    const line = frame?.source?.path === path ? frame.line : undefined;
    showPosition(editor, line, values?.filter((value) => value.line !== line) ?? []);
    const effect = values?.find((value) => value.line === line)?.text ?? "";
    this.next.replaceChildren(...(frame ? [html("code", "", frame.name), ` ${effect}`] : []));
  }

  /** Only a stop that the visitor has asked for takes them to another file. */
  private async followStop({
    reason,
    threadId = 1,
    description,
    preserveFocusHint,
  }: Dap.StoppedEvent["body"]): Promise<void> {
    if (preserveFocusHint || reason === "entry") return;
    const leadsThere = reason.endsWith("breakpoint") || (reason === "goto" && description !== undefined);
    const frame = await this.topFrame(leadsThere ? threadId : this.threadId);
    const path = frame?.source?.path;
    if (!frame || !path || !(leadsThere || path === this.editors.shown)) return;
    const editor = path === this.editors.shown ? this.editors.open(path) : this.editors.show(path);
    const { doc } = editor.state;
    editor.dispatch({ effects: EditorView.scrollIntoView(doc.line(Math.min(frame.line, doc.lines)).from) });
  }

  // These two fail if the run has been replaced meanwhile, and then there is nothing to mark.

  async topFrame(threadId: number): Promise<Dap.StackFrame | undefined> {
    const trace = await this.run.request("stackTrace", { threadId, levels: 1 }).catch(() => undefined);
    return trace?.stackFrames[0];
  }

  private async valuesIn(path: string): Promise<InlineValue[] | undefined> {
    return (await this.run.request("corelab/inlineValues", { path }).catch(() => undefined))?.values;
  }
}
