import type { EditorView } from "@codemirror/view";

import { offersIn } from "../editor/actions";

const TAG = /^[ \t]*;redcode\b\S*/im;

/** Writes the hill into the `;redcode` line, where the command line and the real hills read it too. */
export async function writeHill(editor: EditorView, hill: string): Promise<void> {
  const old = TAG.exec(editor.state.doc.toString());
  const [from, tag] = [old?.index ?? 0, `;redcode-${hill}`];
  editor.dispatch({ changes: { from, to: from + (old?.[0].length ?? 0), insert: old ? tag : `${tag}\n` } });
  // An assert that fails on that hill would keep the warrior on another.
  const offers = await offersIn(editor, from, from + tag.length, ["quickfix"]);
  offers?.find(({ mends }) => mends?.some(({ code }) => code === "hill-mismatch"))?.apply();
}
