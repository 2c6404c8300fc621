// Colours and inlay hints, both from the server.

import { LSPPlugin } from "@codemirror/lsp-client";
import { type Extension, type Range, StateEffect, type StateEffectType, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, WidgetType } from "@codemirror/view";
import type { InlayHint, SemanticTokens } from "vscode-languageserver-protocol";

import { html, withCode } from "../../../ui/src/dom";
import { Delayed } from "../events";
import { askAbout, offsetOf, rangeOf } from "./lsp";

type Marks = Range<Decoration>[];

const NUMBERS_IN_A_TOKEN = 5;
const ADDRESS_COLUMNS = 4;
/** The server starts an outcome with one of these. */
const MARKS: Record<string, string> = { "✓": "passed", "✗": "failed" };

/** Words in a line that are no part of the text. */
export class Remark extends WidgetType {
  constructor(
    private readonly className: string,
    private readonly text: string,
  ) {
    super();
  }

  override eq(other: Remark): boolean {
    return other.className === this.className && other.text === this.text;
  }

  toDOM(): HTMLElement {
    const element = html("span", this.className, ...withCode(this.text));
    element.ariaHidden = "true";
    return element;
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

/** Decorations that move with the text until the effect replaces them. */
export function layer(): [StateEffectType<Marks>, StateField<DecorationSet>] {
  const replace = StateEffect.define<Marks>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(marks, { effects, changes }) {
      const fresh = effects.findLast((effect) => effect.is(replace));
      return fresh ? Decoration.set(fresh.value, true) : marks.map(changes);
    },
    provide: (self) => EditorView.decorations.from(self),
  });
  return [replace, field];
}

/** The server has other hints, though the text is the same. */
export const renewHints = StateEffect.define();

function fetchedAfterEdits(delayMs: number, fetch: (view: EditorView) => Promise<Marks | undefined>): Extension {
  const [replace, field] = layer();
  const fetcher = ViewPlugin.define((view) => {
    const refresh = new Delayed(delayMs, async () => {
      const marks = await fetch(view);
      if (marks) view.dispatch({ effects: replace.of(marks) });
    });
    refresh.request();
    return {
      update({ docChanged, transactions }) {
        if (docChanged || transactions.some(({ effects }) => effects.some((it) => it.is(renewHints))))
          refresh.request();
      },
      destroy: refresh.cancel.bind(refresh),
    };
  });
  return [field, fetcher];
}

export const colours = fetchedAfterEdits(0, async (view) => {
  const tokens = await askAbout<SemanticTokens>(view, "textDocument/semanticTokens/full", {});
  const legend = LSPPlugin.get(view)?.client.serverCapabilities?.semanticTokensProvider?.legend;
  if (!tokens || !legend) return undefined;
  const styles = legend.tokenTypes.map((type) => Decoration.mark({ class: `token-${type}` }));
  const marks: Marks = [];
  let [line, character] = [0, 0];
  for (let index = 0; index < tokens.data.length; index += NUMBERS_IN_A_TOKEN) {
    const [down = 0, right = 0, length = 0, type = 0] = tokens.data.slice(index, index + NUMBERS_IN_A_TOKEN);
    line += down;
    character = down === 0 ? character + right : right;
    const from = offsetOf(view.state.doc, { line, character });
    const style = styles[type];
    if (style) marks.push(style.range(from, from + length));
  }
  return marks;
});

function remarkAfter(line: string, text: string): Remark | undefined {
  const outcome = MARKS[text.charAt(0)];
  // Its frame does what the brackets do elsewhere.
  if (!outcome) return new Remark("inlay", text.replace(/^\[(.*)\]$/, "$1"));
  // A level's card gives the reason. Here it would wrap, and move the code at each key.
  if (!/^\s*;/.test(line)) return undefined;
  return new Remark(`inlay ${outcome}`, /^;level\b/i.test(line) ? text.replace(/[;:].*/, "") : text);
}

const hintMarks = fetchedAfterEdits(250, async (view) => {
  const hints = await askAbout<InlayHint[]>(view, "textDocument/inlayHint", { range: rangeOf(view.state.doc) });
  return hints?.flatMap(({ position, label }) => {
    const text = typeof label === "string" ? label : label.map(({ value }) => value).join("");
    const isAddress = position.character === 0;
    // The margin needs no fillers to keep the columns straight.
    if (isAddress && !/\d/.test(text)) return [];
    const offset = offsetOf(view.state.doc, position);
    const widget = isAddress ? new Remark("address", text) : remarkAfter(view.state.doc.lineAt(offset).text, text);
    return widget ? Decoration.widget({ widget, side: isAddress ? -1 : 1 }).range(offset) : [];
  });
});

/** A return to the start of a line would otherwise leave its address under the line numbers. */
const roomForAddresses = EditorView.scrollMargins.of((view) => ({
  left: view.contentDOM.offsetLeft + ADDRESS_COLUMNS * view.defaultCharacterWidth,
}));

export const inlayHints = [hintMarks, roomForAddresses];
