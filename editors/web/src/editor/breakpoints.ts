import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { type BlockInfo, type EditorView, gutter, GutterMarker, keymap, lineNumbers } from "@codemirror/view";

import { html } from "../../../ui/src/dom";

class Dot extends GutterMarker {
  override toDOM(): HTMLElement {
    return html("span", "breakpoint");
  }
}

const dot = new Dot();
const replace = StateEffect.define<number[]>();

const dots = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty as RangeSet<GutterMarker>,
  update(present, { effects, changes, newDoc, docChanged }) {
    const given = effects.findLast((effect) => effect.is(replace))?.value;
    if (!given && !docChanged) return present;
    // A dot stays with its code when a line is opened above it.
    const moved = (): number[] => offsetsIn(present).map((offset) => newDoc.lineAt(changes.mapPos(offset, 1)).number);
    const lines = [...new Set(given ?? moved())].filter((line) => line <= newDoc.lines);
    return RangeSet.of(
      lines.map((line) => dot.range(newDoc.line(line).from)),
      true,
    );
  },
});

function offsetsIn(set: RangeSet<GutterMarker>): number[] {
  const offsets = [];
  const cursor = set.iter();
  while (cursor.value) {
    offsets.push(cursor.from);
    cursor.next();
  }
  return offsets;
}

export function breakpointLines(state: EditorState): number[] {
  return offsetsIn(state.field(dots)).map((offset) => state.doc.lineAt(offset).number);
}

export function setBreakpointLines(view: EditorView, lines: number[]): void {
  view.dispatch({ effects: replace.of(lines) });
}

/** The margin: line numbers, and breakpoints that a click or F9 sets. */
export function margin(onToggle: () => void): Extension {
  const toggle = (view: EditorView, offset: number): true => {
    const [lines, { number }] = [breakpointLines(view.state), view.state.doc.lineAt(offset)];
    setBreakpointLines(view, lines.includes(number) ? lines.filter((line) => line !== number) : [...lines, number]);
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
