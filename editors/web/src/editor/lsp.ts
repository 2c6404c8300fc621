// Between an editor and the server's positions.

import { LSPPlugin } from "@codemirror/lsp-client";
import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Position, Range } from "vscode-languageserver-protocol";

export function offsetOf(doc: Text, { line, character }: Position): number {
  if (line >= doc.lines) return doc.length;
  const { from, to } = doc.line(line + 1);
  return Math.min(from + character, to);
}

export function spanOf(doc: Text, { start, end }: Range): { from: number; to: number } {
  return { from: offsetOf(doc, start), to: offsetOf(doc, end) };
}

export function rangeOf(doc: Text, from = 0, to = doc.length): Range {
  const positionOf = (offset: number): Position => {
    const line = doc.lineAt(offset);
    return { line: line.number - 1, character: offset - line.from };
  };
  return { start: positionOf(from), end: positionOf(to) };
}

/** Asks about an editor's text. There is no answer if that has changed meanwhile, or the server had none. */
export async function askAbout<Result>(view: EditorView, method: string, params: object): Promise<Result | null> {
  const plugin = LSPPlugin.get(view);
  if (!plugin) return null;
  const { client, uri } = plugin;
  await client.initializing;
  const { doc } = view.state;
  client.sync();
  const result = await client.request<object, Result>(method, { textDocument: { uri }, ...params }).catch(() => null);
  return view.state.doc === doc ? result : null;
}
