import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { nextDiagnostic } from "@codemirror/lint";
import * as lsp from "@codemirror/lsp-client";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, tooltips } from "@codemirror/view";

import { BUNDLED, isOwn, languageOf, nameOf, uriOf } from "../paths";
import { chooseAction } from "./actions";
import { colours, inlayHints } from "./annotations";
import { keyHover } from "./key-hover";
import { position } from "./position";
import { indentation, tabKey } from "./typing";

function showActions(view: EditorView): boolean {
  void chooseAction(view);
  return true;
}

/** All that an editor for this file can do. */
export function setup(path: string, client: lsp.LSPClient): Extension {
  return [
    client.plugin(uriOf(path), languageOf(path)),
    EditorState.readOnly.of(!isOwn(path)),
    // The client's own commands edit a text even if it is read-only.
    EditorState.changeFilter.of(() => isOwn(path)),
    EditorView.contentAttributes.of({ "aria-label": `The code of ${nameOf(path)}` }),
    // A bundled opponent explains itself in one long `;strategy` line.
    path.startsWith(BUNDLED) ? EditorView.lineWrapping : [],
    history(),
    highlightSpecialChars(),
    highlightActiveLineGutter(),
    highlightSelectionMatches(),
    bracketMatching(),
    tooltips({ position: "fixed" }),
    // With a completion chosen beforehand, Enter at the end of a line would take it.
    autocompletion({ override: [lsp.serverCompletionSource], selectOnOpen: false, interactionDelay: 0, icons: false }),
    lsp.hoverTooltips(),
    keyHover,
    colours,
    inlayHints,
    position,
    indentation(languageOf(path)),
    tabKey,
    keymap.of([
      { key: "Mod-.", run: showActions },
      { key: "F8", run: nextDiagnostic },
      ...lsp.formatKeymap,
      ...lsp.renameKeymap,
      ...lsp.jumpToDefinitionKeymap,
      ...lsp.findReferencesKeymap,
      ...searchKeymap,
      ...historyKeymap,
      // That key plays the battle.
      ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
    ]),
  ];
}
