import { TextDocument, type TextDocumentContentChangeEvent } from "vscode-languageserver-textdocument";

import type { ReportOptions } from "./protocol";

export interface Message {
  jsonrpc?: "2.0";
  id?: number | string | null;
  method?: string;
  params?: unknown;
  error?: { code: number; message: string };
}

interface DocumentParams {
  textDocument: { uri: string; languageId: string; version: number; text: string };
  contentChanges: TextDocumentContentChangeEvent[];
}

interface CommandParams {
  command: string;
  arguments?: [uri: string, options?: ReportOptions | null];
}

export const INTERNAL_ERROR = -32603;
/** Of the `initialize` that a new server gets from us, whose response the client must not see. */
const OWN_ID = "corelab-restart";

/** Follows an LSP conversation, so that a new server can take it over after a fault. */
export class Conversation {
  private initialize: Message | undefined;
  private settings: Message | undefined;
  private readonly folderChanges: Message[] = [];
  private readonly documents = new Map<string, TextDocument>();
  private readonly unanswered = new Set<Message["id"]>();
  private readonly progress = new Set<unknown>();
  /** By URI, the id of the latest report that the server follows. */
  private readonly reports = new Map<string, number | null>();

  fromClient(message: Message): void {
    const { id, method } = message;
    if (method && id !== undefined) this.unanswered.add(id);
    if (method === "initialize") this.initialize = message;
    else if (method === "workspace/didChangeConfiguration") this.settings = message;
    else if (method === "workspace/didChangeWorkspaceFolders") this.folderChanges.push(message);
    else if (method === "workspace/executeCommand") this.followCommand(message.params as CommandParams);
    else if (method?.startsWith("textDocument/did")) this.followText(method, message.params as DocumentParams);
  }

  /** Says whether it is for the client. */
  fromServer({ id, method, params }: Message): boolean {
    if (!method) this.unanswered.delete(id);
    if (method === "$/progress") {
      const { token, value } = params as { token: unknown; value: { kind: string } };
      if (value.kind === "end") this.progress.delete(token);
      else this.progress.add(token);
    }
    return id !== OWN_ID;
  }

  /** What the client is still owed by a server that has broken. */
  debts(reason: string): Message[] {
    const failures = Array.from(this.unanswered, (id) => ({ id, error: { code: INTERNAL_ERROR, message: reason } }));
    const ends = Array.from(this.progress, (token) => notice("$/progress", { token, value: { kind: "end" } }));
    // They would grow old with nobody to renew them.
    const blanks = Array.from(this.documents.keys(), (uri) =>
      notice("textDocument/publishDiagnostics", { uri, diagnostics: [] }),
    );
    const old = Array.from(this.reports, ([uri, id]) => notice("corelab/reportIsOld", { uri, id }));
    this.reports.clear();
    return [...failures, ...ends, ...blanks, ...old].map((message) => ({ jsonrpc: "2.0", ...message }));
  }

  /** What a new server must be told. Not `initialized`, which would make it register its watchers again. */
  recapitulation(): Message[] {
    if (!this.initialize) return [];
    const openings = Array.from(this.documents.values(), (document) => {
      const { uri, languageId, version } = document;
      return notice("textDocument/didOpen", { textDocument: { uri, languageId, version, text: document.getText() } });
    });
    const settings = this.settings ? [this.settings] : [];
    return [{ ...this.initialize, id: OWN_ID }, ...settings, ...this.folderChanges, ...openings];
  }

  private followCommand({ command, arguments: given }: CommandParams): void {
    if (command === "corelab.report" && given) this.reports.set(given[0], given[1]?.id ?? null);
  }

  private followText(method: string, { textDocument, contentChanges }: DocumentParams): void {
    const { uri, languageId, version, text } = textDocument;
    const known = this.documents.get(uri);
    if (method.endsWith("Open")) this.documents.set(uri, TextDocument.create(uri, languageId, version, text));
    else if (method.endsWith("Change") && known) TextDocument.update(known, contentChanges, version);
    else if (method.endsWith("Close")) this.documents.delete(uri);
  }
}

function notice(method: string, params: object): Message {
  return { jsonrpc: "2.0", method, params };
}
