// The client's own handler has no fixes, so this one takes its place.

import { type Diagnostic, forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import type { LSPClient, LSPClientExtension } from "@codemirror/lsp-client";
import type { EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";

import { html, withCode } from "../../../ui/src/dom";
import { button, byId } from "../page";
import { type Offer, offersIn } from "./actions";
import { spanOf } from "./lsp";

const SEVERITIES = ["error", "warning", "info", "hint"] as const;
const MOST_LISTED = 20;

const list = byId("problems", HTMLElement);
const latest = new WeakMap<EditorView, lsp.Diagnostic[]>();

export const diagnostics: LSPClientExtension = {
  clientCapabilities: {
    textDocument: {
      publishDiagnostics: { versionSupport: true },
      codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix", "refactor", "source"] } } },
    },
  },
  notificationHandlers: {
    "textDocument/publishDiagnostics": (client, params: lsp.PublishDiagnosticsParams) => {
      void publish(client, params);
      return true;
    },
  },
};

async function publish(client: LSPClient, { uri, version, diagnostics }: lsp.PublishDiagnosticsParams): Promise<void> {
  const file = client.workspace.getFile(uri);
  const view = file?.getView();
  if (!file || !view || version !== file.version || view.state.doc !== file.doc) return;
  latest.set(view, diagnostics);
  const show = (offers: Offer[]): void => {
    const converted = diagnostics.map((found) => convert(view, found, offers));
    view.dispatch(setDiagnostics(view.state, converted));
  };
  show([]);
  // Fixes wait for the warrior to be run, and the errors should not.
  const offers = diagnostics.length > 0 && (await offersIn(view, 0, file.doc.length, ["quickfix"]));
  if (offers && latest.get(view) === diagnostics) show(offers);
}

function convert(view: EditorView, found: lsp.Diagnostic, offers: Offer[]): Diagnostic {
  const keyOf = ({ range, code }: lsp.Diagnostic): string => JSON.stringify([spanOf(view.state.doc, range), code]);
  const message = typeof found.message === "string" ? found.message : found.message.value;
  const actions = offers.filter(({ mends }) => mends?.some((mended) => keyOf(mended) === keyOf(found)));
  return {
    ...spanOf(view.state.doc, found.range),
    severity: SEVERITIES[(found.severity ?? 1) - 1] ?? "error",
    message,
    markClass: `code-${found.code ?? ""}`,
    renderMessage: () => html("span", "", ...withCode(message)),
    actions: actions.map((offer) => ({ ...offer, name: offer.name.replaceAll("`", "") })),
  };
}

/** The errors and warnings of the editor in view, each with its likeliest fix. */
export function listProblems(view: EditorView): void {
  const items: HTMLElement[] = [];
  forEachDiagnostic(view.state, ({ severity, markClass = "", message, actions }, from, to) => {
    if (severity === "hint" || items.length >= MOST_LISTED) return;
    const goThere = (): void => {
      view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      view.focus();
    };
    const place = button(`Line ${view.state.doc.lineAt(from).number}`, goThere, "link");
    const fixes = (actions ?? []).slice(0, 1).map((fix) => button(fix.name, fix.apply.bind(fix, view, from, to)));
    items.push(html("li", `${severity} ${markClass}`, place, html("span", "", ...withCode(message)), ...fixes));
  });
  list.replaceChildren(...items);
}
