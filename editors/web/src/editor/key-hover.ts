// The hover at the cursor. The editor's own way to open one gives up if colours or hints arrive before the answer.

import { LSPPlugin } from "@codemirror/lsp-client";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import type { MarkupContent } from "vscode-languageserver-protocol";

import { html } from "../../../ui/src/dom";
import { askAbout, rangeOf } from "./lsp";

const replace = StateEffect.define<Tooltip | null>();

const shown = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, { effects, docChanged, selection }) {
    const fresh = effects.findLast((effect) => effect.is(replace));
    if (fresh) return fresh.value;
    return docChanged || selection ? null : tooltip;
  },
  provide: (self) => showTooltip.from(self),
});

async function explain(view: EditorView): Promise<void> {
  const { head } = view.state.selection.main;
  const position = rangeOf(view.state.doc, head).start;
  const hover = await askAbout<{ contents: MarkupContent } | null>(view, "textDocument/hover", { position });
  if (!hover || view.state.selection.main.head !== head) return;
  const dom = html("div", "cm-tooltip-hover cm-lsp-hover-tooltip cm-lsp-documentation");
  // The client has sanitised it.
  dom.innerHTML = LSPPlugin.get(view)?.docToHTML(hover.contents) ?? "";
  view.dispatch({
    effects: [replace.of({ pos: head, above: true, create: () => ({ dom }) }), EditorView.announce.of(dom.textContent)],
  });
}

export const keyHover: Extension = [
  shown,
  EditorView.focusChangeEffect.of((_, isFocused) => (isFocused ? null : replace.of(null))),
  keymap.of([
    {
      key: "F1",
      run(view) {
        void explain(view);
        return true;
      },
    },
    {
      key: "Escape",
      run(view) {
        view.dispatch({ effects: replace.of(null) });
        return false;
      },
    },
  ]),
];
