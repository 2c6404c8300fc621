import { historyField } from "@codemirror/commands";
import { setDiagnosticsEffect } from "@codemirror/lint";
import { formatDocument, type LSPClient } from "@codemirror/lsp-client";
import { EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";

import { html } from "../../../ui/src/dom";
import { warriorColour } from "../../../ui/src/run/palette";
import { Emitter } from "../events";
import type { Library } from "../library";
import { button, byId, onPress, refill } from "../page";
import { isOwn, nameOf, uriOf } from "../paths";
import { chooseAction } from "./actions";
import { dotsIn, margin, setDots } from "./breakpoints";
import { listProblems } from "./diagnostics";
import { difference } from "./difference";
import { setup } from "./setup";

/** An editor for each file that has been opened, which keeps its history and breakpoints, and one of them in view. */
export class Editors {
  readonly onShow = new Emitter();
  readonly onBreakpoints = new Emitter<[path: string]>();
  readonly views = new Map<string, EditorView>();
  shown = "";
  private bottom = 0;
  private tabs: string[] = [];
  private readonly home = byId("editors", HTMLElement);
  private readonly format = onPress("format", () => formatDocument(this.open(this.shown)));

  constructor(
    private readonly library: Library,
    private readonly client: LSPClient,
  ) {
    onPress("show-actions", () => chooseAction(this.open(this.shown)));
    new ResizeObserver(this.keepCursorInView.bind(this)).observe(this.home);
    library.onEdit.listen(this.catchUp.bind(this));
    library.onRename.listen(this.followRename.bind(this));
    library.onListing.listen((path) => {
      this.close(path);
      if (library.text(path) !== undefined) return;
      client.notification("workspace/didDeleteFiles", { files: [{ uri: uriOf(path) }] });
    });
  }

  /** Also opens the file in the server, which answers only about open ones. */
  open(path: string): EditorView {
    const known = this.views.get(path);
    if (known) return known;
    const view = new EditorView({ doc: this.library.text(path), extensions: this.extensions(path) });
    this.views.set(path, view);
    return view;
  }

  /** The files of the run, in the order of their colours. */
  setTabs(paths: string[]): void {
    const isSameProgram = paths[0] === this.tabs[0];
    this.tabs = paths;
    this.show(isSameProgram && paths.includes(this.shown) ? this.shown : (paths[0] ?? this.shown));
  }

  show(path: string): EditorView {
    const view = this.open(path);
    this.shown = path;
    if (this.home.firstChild !== view.dom) this.home.replaceChildren(view.dom);
    this.format.disabled = !isOwn(path);
    const tabs = this.tabs.map((tab, index) => {
      const swatch = html("span", "swatch only-war");
      swatch.style.setProperty("--hue", warriorColour(index + 1));
      const element = button([swatch, nameOf(tab)], () => this.show(tab), "tab");
      element.ariaPressed = String(tab === path);
      return element;
    });
    refill(byId("files", HTMLElement), tabs);
    listProblems(view);
    this.onShow.emit();
    return view;
  }

  /** Shows a line, with the cursor on it. */
  reveal(path: string, line: number): EditorView {
    const view = this.show(path);
    const { doc } = view.state;
    view.dispatch({ selection: { anchor: doc.line(Math.min(line, doc.lines)).from }, scrollIntoView: true });
    return view;
  }

  private extensions(path: string): Extension {
    return [
      margin(this.onBreakpoints.emit.bind(this.onBreakpoints, path)),
      setup(path, this.client),
      EditorView.updateListener.of(this.follow.bind(this, path)),
    ];
  }

  private close(path: string): void {
    this.views.get(path)?.destroy();
    this.views.delete(path);
  }

  /** An editor is bound to its path, so a new one takes over its cursor, history and breakpoints. */
  private followRename(from: string, to: string): void {
    const old = this.views.get(from);
    const [scrollTo, hadFocus] = [old?.scrollSnapshot(), old?.hasFocus];
    this.close(from);
    // The server moves what it keeps about the file before it opens the new one.
    this.client.notification("workspace/didRenameFiles", { files: [{ oldUri: uriOf(from), newUri: uriOf(to) }] });
    if (old) {
      const fields = { history: historyField };
      const state = EditorState.fromJSON(old.state.toJSON(fields), { extensions: this.extensions(to) }, fields);
      const view = new EditorView({ state, scrollTo });
      this.views.set(to, view);
      setDots(view, dotsIn(old.state));
    }
    if (!this.tabs.includes(from) && this.shown !== from) return;
    this.tabs = this.tabs.map((tab) => (tab === from ? to : tab));
    const view = this.show(this.shown === from ? to : this.shown);
    if (hadFocus) view.focus();
  }

  private follow(path: string, { view, state, docChanged, transactions }: ViewUpdate): void {
    const isTyped = docChanged && !transactions.some((change) => change.annotation(Transaction.remote));
    if (isTyped) this.library.write(path, state.doc.toString());
    const hasDiagnostics = transactions.some(({ effects }) => effects.some((it) => it.is(setDiagnosticsEffect)));
    if (hasDiagnostics && path === this.shown) listProblems(view);
  }

  /** The problems and the console grow from below, and must not cover the line that is being typed. */
  private keepCursorInView(): void {
    const [view, old] = [this.views.get(this.shown), this.bottom];
    this.bottom = this.home.getBoundingClientRect().bottom;
    const cursor = view?.hasFocus && view.coordsAtPos(view.state.selection.main.head);
    if (cursor && cursor.bottom > this.bottom && cursor.top < old) view.dispatch({ scrollIntoView: true });
  }

  /** After an edit in another tab, which is not this one's to undo. */
  private catchUp(path: string): void {
    const view = this.views.get(path);
    if (!view) return;
    // An editor has one kind of line break.
    const [old, fresh] = [view.state.doc.toString(), (this.library.text(path) ?? "").replace(/\r\n?/g, "\n")];
    if (old === fresh) return;
    view.dispatch({
      changes: difference(old, fresh),
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }
}
