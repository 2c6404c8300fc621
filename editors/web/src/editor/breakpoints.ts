import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { type BlockInfo, type EditorView, gutter, GutterMarker, keymap, lineNumbers } from "@codemirror/view";
import type { DebugProtocol as Dap } from "@vscode/debugprotocol";

import { html } from "../../../ui/src/dom";

class Dot extends GutterMarker {
  /** Its line is that of when it was set. */
  constructor(readonly breakpoint: Dap.SourceBreakpoint) {
    super();
  }

  override toDOM(): HTMLElement {
    const { hitCondition: hit, condition, logMessage: log } = this.breakpoint;
    const title = [hit && `hit ${hit}`, condition && `if ${condition}`, log && `log ${log}`].filter(Boolean).join(" ");
    return Object.assign(html("span", title ? "breakpoint conditional" : "breakpoint"), { title });
  }
}

const replace = StateEffect.define<Dap.SourceBreakpoint[]>();

const dots = StateField.define<RangeSet<Dot>>({
  create: () => RangeSet.empty as RangeSet<Dot>,
  update(present, { effects, changes, newDoc, docChanged }) {
    const given = effects.findLast((effect) => effect.is(replace))?.value;
    if (!given && !docChanged) return present;
    // A dot stays with its code when a line is opened above it.
    const all = given ?? listed(present, (offset) => newDoc.lineAt(changes.mapPos(offset, 1)).number);
    const byLine = new Map(all.filter(({ line }) => line <= newDoc.lines).map((one) => [one.line, one]));
    return RangeSet.of(
      Array.from(byLine.values(), (one) => new Dot(one).range(newDoc.line(one.line).from)),
      true,
    );
  },
});

function listed(set: RangeSet<Dot>, lineAt: (offset: number) => number): Dap.SourceBreakpoint[] {
  const all = [];
  const cursor = set.iter();
  while (cursor.value) {
    all.push({ ...cursor.value.breakpoint, line: lineAt(cursor.from) });
    cursor.next();
  }
  return all;
}

export function dotsIn(state: EditorState): Dap.SourceBreakpoint[] {
  return listed(state.field(dots), (offset) => state.doc.lineAt(offset).number);
}

export function setDots(view: EditorView, all: Dap.SourceBreakpoint[]): void {
  view.dispatch({ effects: replace.of(all) });
}

/** In place of any on its line. */
export function addDot(view: EditorView, dot: Dap.SourceBreakpoint): void {
  setDots(view, [...dotsIn(view.state), dot]);
}

/** The margin: line numbers, and breakpoints that a click or F9 sets. */
export function margin(onToggle: () => void): Extension {
  const toggle = (view: EditorView, offset: number): true => {
    const [all, line] = [dotsIn(view.state), view.state.doc.lineAt(offset).number];
    const others = all.filter((dot) => dot.line !== line);
    setDots(view, others.length < all.length ? others : [...all, { line }]);
    onToggle();
    return true;
  };
  const domEventHandlers = { click: (view: EditorView, line: BlockInfo) => toggle(view, line.from) };
  const markers = (view: EditorView): RangeSet<GutterMarker> => view.state.field(dots);
  return [
    dots,
    gutter({ class: "breakpoints", markers, renderEmptyElements: true, domEventHandlers }),
    lineNumbers({ domEventHandlers }),
    keymap.of([{ key: "F9", run: (view) => toggle(view, view.state.selection.main.head) }]),
  ];
}
