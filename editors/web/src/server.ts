import { LSPClient, type LSPClientExtension } from "@codemirror/lsp-client";
import DOMPurify from "dompurify";
import type { ApplyWorkspaceEditParams, CompletionItem, TextEdit } from "vscode-languageserver-protocol";

import type { Core } from "../../core/src/core";
import type { Advice, Commands, Operations, ReportIsOld, ScoreSoFar, Status } from "../../core/src/protocol";
import { Emitter } from "./events";
import { markTerms } from "./glossary";
import { languageOf, pathOf, uriOf } from "./paths";
import type { Entry } from "./reference";

/** A report takes as long as it takes, and can be cancelled. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;
/** What Markdown needs, without links or pictures: a hover may quote a stranger's comments. */
const HOVER_TAGS = "p br hr pre code dfn em strong ul ol li table thead tbody tr th td h1 h2 h3 h4".split(" ");

/** Kinds of completion. The server offers an addressing mode as a unit. */
const [KEYWORD, UNIT] = [14, 11];
/** Reasons for a save. */
const [BY_HAND, AFTER_DELAY] = [1, 2];

/** The language server, and what it adds to LSP. */
export class Server {
  readonly client: LSPClient;
  /** A file has another hill or level. */
  readonly onTarget = new Emitter<[path: string]>();
  readonly onScoreSoFar = new Emitter<[ScoreSoFar]>();
  readonly onReportIsOld = new Emitter<[ReportIsOld]>();
  readonly onAdvice = new Emitter<[Advice]>();
  /** The server asks for these edits to a file. */
  readonly onEdits = new Emitter<[path: string, edits: TextEdit[]]>();
  private readonly targets = new Map<string, string | null>();
  private readonly standIns = new Set<string>();

  constructor(core: Core, extensions: LSPClientExtension[]) {
    this.client = new LSPClient({
      timeout: LONGEST_TIMEOUT_MS,
      initializationOptions: { clientCommands: true, termLinks: true, scoreOnSave: false },
      sanitizeHTML: (html) =>
        DOMPurify.sanitize(markTerms(basicsFirst(html)), { ALLOWED_TAGS: HOVER_TAGS, ALLOWED_ATTR: [] }),
      notificationHandlers: {
        "corelab/status": (_, status: Status) => this.follow(status),
        "corelab/scoreSoFar": (_, soFar: ScoreSoFar) => {
          this.onScoreSoFar.emit(soFar);
          return true;
        },
        "corelab/reportIsOld": (_, notice: ReportIsOld) => {
          this.onReportIsOld.emit(notice);
          return true;
        },
        "corelab/advice": (_, advice: Advice) => {
          this.onAdvice.emit(advice);
          return true;
        },
        // A command's message is also its result, which its caller shows.
        "window/showMessage": () => true,
      },
      extensions,
    });
    const handlers = new Set<(message: string) => void>();
    const channel = core.languageServer((message) => {
      // The LSP client answers no requests.
      const { id, method, params } = message as { id?: number; method?: string; params?: ApplyWorkspaceEditParams };
      if (method === "workspace/applyEdit") {
        for (const [uri, edits] of Object.entries(params?.edit.changes ?? {})) this.onEdits.emit(pathOf(uri), edits);
        channel.send({ jsonrpc: "2.0", id, result: { applied: true } });
        return;
      }
      for (const handler of handlers) handler(JSON.stringify(message));
    });
    this.client.connect({
      send: (message) => {
        channel.send(JSON.parse(message) as object);
      },
      subscribe: (handler) => handlers.add(handler),
      unsubscribe: (handler) => handlers.delete(handler),
    });
  }

  ask<Name extends keyof Operations>(
    name: Name,
    path: string,
    more: Operations[Name][0],
  ): Promise<Operations[Name][1]> {
    return this.request(name, { uri: uriOf(path), ...more });
  }

  execute<Name extends keyof Commands>(
    command: Name,
    path: string,
    options?: Commands[Name][0],
    signal?: AbortSignal,
  ): Promise<Commands[Name][1]> {
    return this.request("workspace/executeCommand", { command, arguments: [uriOf(path), options ?? null] }, signal);
  }

  /** Otherwise it would learn of an edit or a new file only after a while. */
  tellOfChanges(): void {
    this.client.sync();
    this.client.notification("workspace/didChangeWatchedFiles", { changes: [] });
  }

  /** The page stores each key by itself. The server needs to hear of it only for the warrior's history. */
  tellOfSave(path: string, isByHand: boolean): void {
    const textDocument = { uri: uriOf(path) };
    this.client.sync();
    this.client.notification("textDocument/willSave", { textDocument, reason: isByHand ? BY_HAND : AFTER_DELAY });
    this.client.notification("textDocument/didSave", { textDocument });
  }

  /** About the texts as they are now. */
  async request<Result>(method: string, params: object, signal?: AbortSignal): Promise<Result> {
    await this.client.initializing;
    signal?.throwIfAborted();
    this.client.sync();
    signal?.addEventListener("abort", this.client.cancelRequest.bind(this.client, params));
    try {
      return await this.client.request<object, Result>(method, params);
    } finally {
      signal?.throwIfAborted();
    }
  }

  /** The hill or level of an open file. The status of its present text comes before the answer to any question about it. */
  targetOf(path: string): string | null {
    return this.targets.get(path) ?? null;
  }

  instructions(extension: "red" | "dunk"): Promise<Entry[]> {
    return this.completionsAfter(`/empty.${extension}`, "", KEYWORD);
  }

  addressingModes(): Promise<Entry[]> {
    return this.completionsAfter("/operand.red", "mov ", UNIT);
  }

  private async completionsAfter(path: string, text: string, wanted: number): Promise<Entry[]> {
    const textDocument = { uri: uriOf(this.standIn(path, text)) };
    const position = { line: 0, character: text.length };
    const items = await this.request<CompletionItem[]>("textDocument/completion", { textDocument, position });
    return items
      .filter(({ label, kind }) => kind === wanted && !label.startsWith(";"))
      .map(({ label, textEdit, detail = "" }) => ({
        usage: textEdit?.newText.split("\n")[0]?.replace(/\$\{\d+:([^}]+)\}/g, "$1") ?? label,
        meaning: detail,
      }));
  }

  /** The server answers only about an open file. */
  private standIn(path: string, text: string): string {
    const textDocument = { uri: uriOf(path), languageId: languageOf(path), version: 0, text };
    if (!this.standIns.has(path)) this.client.notification("textDocument/didOpen", { textDocument });
    this.standIns.add(path);
    return path;
  }

  private follow({ uri, target }: Status): true {
    const path = pathOf(uri);
    const known = this.targets.get(path);
    this.targets.set(path, target);
    if (known !== undefined && known !== target) this.onTarget.emit(path);
    return true;
  }
}

/** A hover begins with what the line did in a run, and ends with what the word means. A newcomer needs that first. */
function basicsFirst(html: string): string {
  return html.split("<hr>").reverse().join("<hr>");
}
