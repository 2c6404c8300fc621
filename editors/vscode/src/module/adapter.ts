import * as path from "pathe";
import * as vscode from "vscode";

import type { Channel } from "../../../core/src/core";
import type { Naming } from "../naming";
import type { Loaded } from "./engine";

interface Message {
  command?: string;
  event?: string;
  arguments?: Record<string, unknown>;
}

/** A debug session with an adapter that is in a worker, and knows files by the paths of their URIs. */
export class InlineAdapter extends vscode.Disposable implements vscode.DebugAdapter {
  private readonly emitter = new vscode.EventEmitter<vscode.DebugProtocolMessage>();
  readonly onDidSendMessage = this.emitter.event;
  private readonly ending = new AbortController();
  private readonly channel: Promise<Channel>;
  private last = Promise.resolve();

  constructor(
    private readonly loading: Promise<Loaded>,
    private readonly naming: Naming,
    private readonly session: vscode.DebugSession,
  ) {
    super(() => void this.end());
    this.channel = loading.then(({ core }) => core.debugAdapter(this.receive.bind(this)));
  }

  handleMessage(message: Message): void {
    const request = withSources(message, this.modulePath.bind(this));
    // A launch that is still fetching its files must not hold up Stop.
    if (request.command === "disconnect") this.ending.abort();
    this.last = this.last.then(async () => {
      await this.prepare(request);
      (await this.channel).send(request);
    });
  }

  private async end(): Promise<void> {
    this.ending.abort();
    (await this.channel).close();
  }

  private receive(message: Message): void {
    // Our own messages are for the views, which take paths as the adapter gives them.
    const isOurs = (message.event ?? message.command)?.startsWith("corelab/");
    this.emitter.fire(isOurs ? message : withSources(message, (file) => this.editorPath(file)));
  }

  /** The adapter cannot wait for a file, so a launch is first tried elsewhere, which fetches all that it reads. */
  private async prepare({ command, arguments: given }: Message): Promise<void> {
    const { core, mirror } = await this.loading;
    await mirror.settled();
    const source = given?.source as { path?: string } | undefined;
    if (source?.path) await mirror.fetch([{ path: source.path }]);
    const fields = command === "restart" ? (given?.arguments as Message["arguments"]) : given;
    if (!fields || (command !== "launch" && command !== "restart")) return;
    const convert = (value: unknown): unknown => (typeof value === "string" ? this.modulePath(value) : value);
    const folder = this.session.workspaceFolder?.uri;
    fields.program = convert(fields.program);
    fields.opponents = Array.isArray(fields.opponents) ? fields.opponents.map(convert) : convert(fields.opponents);
    const cwd = typeof fields.cwd === "string" ? this.modulePath(fields.cwd) : "";
    fields.cwd = path.resolve(folder ? this.naming.pathOf(folder) : "/", cwd);
    // The adapter will give the same reason for a failure.
    await core.ask("corelab/tryLaunch", { launch: fields }, this.ending.signal).catch(() => undefined);
  }

  /** VS Code gives a URI for a virtual file, and otherwise a path as the user's system writes it. */
  private modulePath(text: string): string {
    if (/^[a-z][a-z0-9+.-]+:\//i.test(text)) return this.naming.pathOf(vscode.Uri.parse(text));
    const slashed = text.replaceAll("\\", "/");
    return path.isAbsolute(slashed) ? this.naming.pathOf(vscode.Uri.file(slashed)) : slashed;
  }

  private editorPath(file: string): string {
    const uri = this.naming.uriOf(file);
    return uri.scheme === "file" ? uri.fsPath : uri.toString();
  }
}

/** A copy, with the path of each of the protocol's `Source`s converted. */
function withSources(message: Message, convert: (file: string) => string): Message {
  return JSON.parse(JSON.stringify(message), (key, value: { path?: unknown } | null) =>
    (key === "source" || key === "location") && typeof value?.path === "string"
      ? { ...value, path: convert(value.path) }
      : value,
  ) as Message;
}
