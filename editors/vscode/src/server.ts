import * as vscode from "vscode";
import {
  CodeActionRequest,
  DidChangeConfigurationNotification,
  ExecuteCommandRequest,
  type BaseLanguageClient,
  type Middleware,
  State,
} from "vscode-languageclient";

import type { Advice, Commands, Operations, ReportIsOld, ScoreSoFar, Status } from "../../core/src/protocol";
import { configSync } from "./config-sync";
import { tellOfEarlySaves } from "./early-saves";
import type { Engines } from "./engine";
import { LANGUAGES, schemes } from "./languages";
import { levelCompletion } from "./level-completion";
import { showError, showMessagesAsText } from "./messages";

/** Keeps the language server running, on the engine that the settings and the workspace call for. */
export class Server {
  private readonly statusEmitter = new vscode.EventEmitter<Status>();
  readonly onStatus = this.statusEmitter.event;
  private readonly scoreEmitter = new vscode.EventEmitter<ScoreSoFar>();
  readonly onScoreSoFar = this.scoreEmitter.event;
  private readonly oldReportEmitter = new vscode.EventEmitter<ReportIsOld>();
  readonly onReportIsOld = this.oldReportEmitter.event;
  private readonly adviceEmitter = new vscode.EventEmitter<Advice>();
  readonly onAdvice = this.adviceEmitter.event;
  private readonly restartEmitter = new vscode.EventEmitter<void>();
  /** It has stopped, or is running again. */
  readonly onRestart = this.restartEmitter.event;

  private client: BaseLanguageClient | undefined;
  private lastRestart = Promise.resolve();

  constructor(
    private readonly engines: Engines,
    readonly output: vscode.LogOutputChannel,
    private readonly middleware: Middleware,
  ) {}

  /** Starts wait for each other, so that two servers never run at once. */
  start(first?: () => Promise<void>): Promise<void> {
    this.lastRestart = this.lastRestart
      .then(first)
      .then(() => this.connect())
      .catch(showError);
    return this.lastRestart;
  }

  restart(): Promise<void> {
    return this.start(async () => {
      await this.stop();
      await this.engines.choose();
    });
  }

  async followSettings(change: vscode.ConfigurationChangeEvent): Promise<void> {
    if (change.affectsConfiguration("corelab.path")) {
      await this.restart();
    } else if (change.affectsConfiguration("corelab") && this.client?.isRunning()) {
      await this.client.sendNotification(DidChangeConfigurationNotification.type, { settings: settings() });
    }
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) await client.dispose();
  }

  async ask<Method extends keyof Operations>(
    method: Method,
    document: vscode.Uri | undefined,
    parameters: Operations[Method][0],
    cancellation?: vscode.CancellationToken,
  ): Promise<Operations[Method][1]> {
    const client = await this.running();
    const params = { ...parameters, uri: document && client.code2ProtocolConverter.asUri(document) };
    // The client would take a token that is undefined for a second parameter.
    return cancellation ? client.sendRequest(method, params, cancellation) : client.sendRequest(method, params);
  }

  async execute<Command extends keyof Commands>(
    command: Command,
    document: vscode.Uri,
    options?: Commands[Command][0],
    signal?: AbortSignal,
  ): Promise<Commands[Command][1]> {
    const client = await this.running();
    const cancellation = new vscode.CancellationTokenSource();
    signal?.throwIfAborted();
    signal?.addEventListener("abort", cancellation.cancel.bind(cancellation));
    const params = { command, arguments: [client.code2ProtocolConverter.asUri(document), options ?? null] };
    return client.sendRequest(ExecuteCommandRequest.method, params, cancellation.token);
  }

  /** The edit of the source action of this kind, if it has one to make. */
  async sourceEdit(document: vscode.Uri, kind: string): Promise<vscode.WorkspaceEdit | undefined> {
    const client = await this.running();
    const actions = await client.sendRequest(CodeActionRequest.type, {
      textDocument: { uri: client.code2ProtocolConverter.asUri(document) },
      range: client.code2ProtocolConverter.asRange(new vscode.Range(0, 0, 0, 0)),
      context: { diagnostics: [], only: [kind] },
    });
    const action = actions?.[0];
    return action && "edit" in action ? client.protocol2CodeConverter.asWorkspaceEdit(action.edit) : undefined;
  }

  private async running(): Promise<BaseLanguageClient> {
    await this.lastRestart;
    if (!this.client?.isRunning()) throw new Error("The corelab language server is not running.");
    return this.client;
  }

  private async connect(): Promise<void> {
    const client = this.engines.current.languageClient({
      documentSelector: LANGUAGES.flatMap((language) => schemes().map((scheme) => ({ language, scheme }))),
      initializationOptions: () => ({ ...settings(), clientCommands: true, termLinks: true }),
      markdown: { isTrusted: { enabledCommands: ["corelab.showGlossary"] } },
      outputChannel: this.output,
      middleware: this.middleware,
    });
    client.registerFeature(configSync(client));
    client.registerFeature(levelCompletion());
    showMessagesAsText(client);
    client.onDidChangeState(({ newState }) => {
      if (newState !== State.Starting) this.restartEmitter.fire();
    });
    client.onNotification("corelab/status", (status: Status) => {
      this.statusEmitter.fire({ ...status, uri: client.protocol2CodeConverter.asUri(status.uri).toString() });
    });
    client.onNotification("corelab/advice", (advice: Advice) => {
      this.adviceEmitter.fire({ ...advice, uri: client.protocol2CodeConverter.asUri(advice.uri).toString() });
    });
    client.onNotification("corelab/scoreSoFar", this.scoreEmitter.fire.bind(this.scoreEmitter));
    client.onNotification("corelab/reportIsOld", this.oldReportEmitter.fire.bind(this.oldReportEmitter));
    this.client = client;
    await client.start();
    await tellOfEarlySaves(client);
  }
}

function settings(): object | undefined {
  return vscode.workspace.getConfiguration().get("corelab");
}
