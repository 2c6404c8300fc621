// The server's code actions: fixes, rewritings and commands.

import type { Action } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import type { CodeAction, Command } from "vscode-languageserver-protocol";

import { html, withCode } from "../../../ui/src/dom";
import { Emitter } from "../events";
import { ask, button, byId } from "../page";
import { askAbout, rangeOf, spanOf } from "./lsp";

/** An action has been chosen that the editor cannot carry out by itself. */
export const onCommand = new Emitter<[command: Command]>();

export interface Offer extends Action {
  apply: () => void;
  mends: CodeAction["diagnostics"];
}

export async function offersIn(view: EditorView, from: number, to: number, only?: string[]): Promise<Offer[] | null> {
  const { doc, readOnly } = view.state;
  const params = { range: rangeOf(doc, from, to), context: { diagnostics: [], only } };
  const actions = await askAbout<CodeAction[]>(view, "textDocument/codeAction", params);
  const offerOf = ({ title, edit, command, diagnostics }: CodeAction): Offer => ({
    name: title,
    mends: diagnostics,
    apply() {
      // Its positions are those of the text that it was made for.
      if (view.state.doc !== doc) return;
      const edits = Object.values(edit?.changes ?? {}).flat();
      view.dispatch({ changes: edits.map(({ range, newText }) => ({ ...spanOf(doc, range), insert: newText })) });
      view.focus();
      if (command) onCommand.emit(command);
    },
  });
  return actions && actions.filter(({ edit }) => !(edit && readOnly)).map(offerOf);
}

/** A menu of all that can be done at the cursor. */
export async function chooseAction(view: EditorView): Promise<void> {
  const { from, to } = view.state.selection.main;
  const offers = await offersIn(view, from, to);
  if (!offers) return;
  const dialog = byId("actions", HTMLDialogElement);
  const items = offers.map(({ name }, index) => button(withCode(name), dialog.close.bind(dialog, String(index))));
  const list = byId("action-list", HTMLElement);
  list.replaceChildren(...(items.length > 0 ? items : [html("p", "", "There is nothing to do at the cursor.")]));
  list.onkeydown = (event) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move === undefined) return;
    event.preventDefault();
    items.at((items.findIndex((item) => item === event.target) + move) % items.length)?.focus();
  };
  offers[parseInt(await ask(dialog))]?.apply();
}
