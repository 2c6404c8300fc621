import * as path from "pathe";
import * as vscode from "vscode";
import {
  AbstractMessageReader,
  AbstractMessageWriter,
  BaseLanguageClient,
  type DataCallback,
  type LanguageClientOptions,
  type Message,
  type MessageTransports,
  type RenameFilesParams,
  type StaticFeature,
} from "vscode-languageclient";

import type { Look } from "../../../core/src/core";
import { EXTENSIONS } from "../../../core/src/protocol";
import { CONFIG_NAME } from "../languages";
import type { Naming } from "../naming";
import type { Loaded } from "./engine";
import { CACHE } from "./naming";

const SOURCE_EXTENSIONS = Object.values(EXTENSIONS).flat();
const HISTORIES: Look = { path: `${CACHE}/history`, extensions: ["json"] };
const PROGRESS: Look = { path: `${CACHE}/course`, extensions: ["json"] };
/** The server takes them over as it starts. */
const RELEASED_BASELINES: Look = { path: `${CACHE}/baselines`, extensions: ["json"] };

/** The server asks for the moves of `file:` URIs, and the client would filter a move before it converts its URIs. */
const MOVES_IN_ANY_SCHEME: StaticFeature = {
  preInitialize({ workspace }) {
    for (const filter of workspace?.fileOperations?.didRename?.filters ?? []) delete filter.scheme;
  },
  fillClientCapabilities: () => undefined,
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};

/** The client of a server that is in a worker, and knows only `file:` URIs. */
export class ModuleClient extends BaseLanguageClient {
  constructor(
    private readonly loading: Promise<Loaded>,
    private readonly naming: Naming,
    options: LanguageClientOptions,
  ) {
    const isFile = (uri: vscode.Uri): boolean => naming.fileSchemes().includes(uri.scheme);
    const uriConverters = {
      code2Protocol: (uri: vscode.Uri) =>
        (isFile(uri) ? vscode.Uri.from({ scheme: "file", path: naming.pathOf(uri) }) : uri).toString(),
      protocol2Code(text: string) {
        const uri = vscode.Uri.parse(text);
        return uri.scheme === "file" ? naming.uriOf(uri.path) : uri;
      },
    };
    super("corelab", "corelab", { ...options, uriConverters });
    this.registerFeature(MOVES_IN_ANY_SCHEME);
  }

  protected async createMessageTransports(): Promise<MessageTransports> {
    const { core, mirror } = await this.loading;
    const reader = new Reader();
    const channel = core.languageServer((message) => reader.callback?.(message as Message));
    let last = Promise.resolve();
    const write = (message: Message): Promise<void> =>
      (last = last.then(async () => {
        await Promise.all([mirror.settled(), mirror.fetch(this.needsOf(message))]);
        channel.send(message);
      }));
    return { reader, writer: Object.assign(new Writer(), { write, end: channel.close.bind(channel) }) };
  }

  /** The server corrects most answers when a file comes late, but not a history, nor a search. */
  private needsOf({ method, params }: Message & { method?: string; params?: unknown }): Look[] {
    if (method === "initialize") return [HISTORIES, RELEASED_BASELINES, PROGRESS];
    if (method === "workspace/symbol") {
      const folders = vscode.workspace.workspaceFolders ?? [];
      return folders.map(({ uri }) => ({ path: this.naming.pathOf(uri), extensions: SOURCE_EXTENSIONS }));
    }
    if (method === "workspace/didRenameFiles") {
      const moved = (params as RenameFilesParams).files.map(({ newUri }) => vscode.Uri.parse(newUri).path);
      return [HISTORIES, ...moved.flatMap((path) => [{ path }, { path, extensions: SOURCE_EXTENSIONS }])];
    }
    if (method !== "textDocument/didOpen") return [];
    const uri = vscode.Uri.parse((params as { textDocument: { uri: string } }).textDocument.uri);
    if (uri.scheme !== "file") return [];
    const looks: Look[] = [{ path: uri.path }, HISTORIES];
    for (let place = uri.path; place !== path.dirname(place); place = path.dirname(place)) {
      looks.push({ path: path.join(path.dirname(place), CONFIG_NAME) });
    }
    return looks;
  }
}

class Reader extends AbstractMessageReader {
  callback: DataCallback | undefined;

  listen(callback: DataCallback): vscode.Disposable {
    this.callback = callback;
    return new vscode.Disposable(() => (this.callback = undefined));
  }
}

class Writer extends AbstractMessageWriter {}
