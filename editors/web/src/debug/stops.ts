// What stops a run, beside the dots in the margin. Each round has an adapter of its own, so they are kept here.

import type { DebugProtocol as Dap } from "@vscode/debugprotocol";

import type { NewBreakpoint, NewBreakpoints } from "../../../core/src/protocol";
import { addDot, dotsIn, setDots } from "../editor/breakpoints";
import type { Editors } from "../editor/editors";
import type { Library } from "../library";
import type { Adapter } from "./adapter";

/** It may be a watchpoint. The id is the present adapter's. */
type Named = Dap.FunctionBreakpoint & { id?: number };
type Conditions = Omit<Dap.SourceBreakpoint, "line">;

export class Stops {
  private filters = ["death", "end"];
  /** By program, since names and addresses mean nothing in another. */
  private readonly namedIn = new Map<string, Named[]>();
  private program = "";
  /** By the present adapter's id, the file and line. */
  private readonly lines = new Map<number | undefined, [path: string, line: number]>();

  constructor(
    private readonly editors: Editors,
    library: Library,
  ) {
    library.onRename.listen((from, to) => this.namedIn.set(to, this.namedIn.get(from) ?? []));
    library.onListing.listen((path) => this.namedIn.delete(path));
  }

  private get named(): Named[] {
    return this.namedIn.get(this.program) ?? [];
  }

  private set named(all: Named[]) {
    this.namedIn.set(this.program, all);
  }

  /** To a new adapter. The first path is the program's. */
  async sendAll(adapter: Adapter, paths: string[]): Promise<void> {
    this.program = paths[0] ?? "";
    this.lines.clear();
    await adapter.request("setExceptionBreakpoints", { filters: this.filters });
    const { breakpoints } = await adapter.request("setFunctionBreakpoints", { breakpoints: this.named });
    this.named = this.named.map((named, index) => ({ ...named, id: breakpoints[index]?.id }));
    for (const path of paths) await this.sendDots(adapter, path);
  }

  async sendDots(adapter: Adapter, path: string): Promise<void> {
    const editor = this.editors.views.get(path);
    if (!editor) return;
    const [{ doc }, dots] = [editor.state, dotsIn(editor.state)];
    const { breakpoints } = await adapter.request("setBreakpoints", { source: { path }, breakpoints: dots });
    if (editor.state.doc !== doc || JSON.stringify(dotsIn(editor.state)) !== JSON.stringify(dots)) return;
    // One on a comment has moved to the next instruction.
    const placed = dots.map((dot, index) => ({ ...dot, line: breakpoints[index]?.line ?? dot.line }));
    placed.forEach(({ line }, index) => this.lines.set(breakpoints[index]?.id, [path, line]));
    setDots(editor, placed);
  }

  /** What the console or the view has set. */
  takeOver({ added, filters }: NewBreakpoints): void {
    this.filters = filters;
    for (const one of added) {
      if ("name" in one) {
        this.named = [...this.named, { id: one.id, name: one.name, ...conditionsOf(one) }];
        continue;
      }
      const { path, line } = one.source;
      addDot(this.editors.open(path), { line, ...conditionsOf(one) });
      this.editors.onBreakpoints.emit(path);
    }
  }

  remove(id: number | undefined): void {
    this.named = this.named.filter((named) => named.id !== id);
    const [path = "", gone] = this.lines.get(id) ?? [];
    const editor = this.editors.views.get(path);
    const left = editor && dotsIn(editor.state).filter(({ line }) => line !== gone);
    if (left) setDots(editor, left);
  }
}

function conditionsOf({ condition, hitCondition, logMessage }: NewBreakpoint): Conditions {
  return {
    condition: condition ?? undefined,
    hitCondition: hitCondition ?? undefined,
    logMessage: logMessage ?? undefined,
  };
}
