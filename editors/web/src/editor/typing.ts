// What Enter and Tab do.

import { acceptCompletion } from "@codemirror/autocomplete";
import { indentLess, indentMore } from "@codemirror/commands";
import { indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { countColumn, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

import dunk from "../../../../grammars/textmate/dunk.language-configuration.json";
import redcode from "../../../../grammars/textmate/redcode.language-configuration.json";

const COLUMN = 8;
const UNTIL_ANOTHER_KEY_MS = 3_600_000;

/** By the rules that VS Code has: code is indented after a label, and a label goes back to the margin. */
export function indentation(language: "redcode" | "dunk"): Extension {
  const { indentationRules, comments } = { redcode, dunk }[language];
  const { increaseIndentPattern: increase, decreaseIndentPattern: decrease } = indentationRules;
  const [opensCode, isLabelled] = [RegExp(increase.pattern, increase.flags), RegExp(decrease.pattern, decrease.flags)];
  const data = { commentTokens: { line: comments.lineComment }, indentOnInput: RegExp(`${decrease.pattern}$`, "i") };
  return [
    EditorState.tabSize.of(COLUMN),
    indentUnit.of(" ".repeat(COLUMN)),
    EditorState.languageData.of(() => [data]),
    indentOnInput(),
    indentService.of((context, offset) => {
      if (isLabelled.test(context.lineAt(offset).text)) return 0;
      return opensCode.test(context.lineAt(offset, -1).text) ? COLUMN : null;
    }),
  ];
}

function pressTab(view: EditorView): boolean {
  const { state } = view;
  const { head, empty } = state.selection.main;
  const line = state.doc.lineAt(head);
  const before = line.text.slice(0, head - line.from);
  if (acceptCompletion(view)) return true;
  if (!empty || state.readOnly) return indentMore(view);
  const blanks = " ".repeat(COLUMN - (countColumn(before, COLUMN) % COLUMN));
  view.dispatch(state.replaceSelection(blanks), { scrollIntoView: true, userEvent: "input" });
  return true;
}

/** Tab goes to the next column, but passes through an editor that has only just got the focus by it. */
export const tabKey: Extension = [
  keymap.of([{ key: "Tab", run: pressTab, shift: indentLess }]),
  EditorView.domEventObservers({
    focus({ relatedTarget }, view) {
      if (relatedTarget) view.setTabFocusMode(UNTIL_ANOTHER_KEY_MS);
    },
    click(_, view) {
      view.setTabFocusMode(false);
    },
  }),
];
