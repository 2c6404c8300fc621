// Where the debugger is, in an editor.

import { Decoration, type EditorView } from "@codemirror/view";

import type { InlineValue } from "../../../core/src/protocol";
import { layer, Remark } from "./annotations";

const [replace, field] = layer();
export const position = field;

/** Marks the line that runs next, and says at the ends of others what has become of them. */
export function showPosition(view: EditorView, next: number | undefined, values: InlineValue[]): void {
  const { doc } = view.state;
  const marks = values
    .filter(({ line }) => line <= doc.lines)
    .map(({ line, text }) =>
      Decoration.widget({ widget: new Remark("value", text), side: 2 }).range(doc.line(line).to),
    );
  if (next && next <= doc.lines) marks.push(Decoration.line({ class: "next-line" }).range(doc.line(next).from));
  // A battle at full speed comes here for each picture, and every update would put off a hover.
  if (marks.length > 0 || view.state.field(field).size > 0) view.dispatch({ effects: replace.of(marks) });
}
