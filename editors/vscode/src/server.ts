import * as vscode from "vscode";
import { DidChangeConfigurationNotification, LanguageClient } from "vscode-languageclient/node";

import type { Binary } from "./binary";
import { messageOf } from "./errors";
import { LANGUAGES } from "./languages";

export interface Status {
  uri: string;
  /** The hill or level. */
  target: string | null;
  score: string | null;
}

/** Keeps the language server running, on the binary that the settings name. */
export class Server {
  private readonly statusEmitter = new vscode.EventEmitter<Status>();
  readonly onStatus = this.statusEmitter.event;

  private readonly output = vscode.window.createOutputChannel("corelab", { log: true });
  private client: LanguageClient | undefined;
  private lastRestart = Promise.resolve();

  constructor(private readonly binary: Binary) {}

  /** Restarts wait for each other, so that two servers never run at once. */
  restart(): Promise<void> {
    this.lastRestart = this.lastRestart
      .then(() => this.stop())
      .then(() => this.start())
      .catch((error: unknown) => void offerSettings(messageOf(error)));
    return this.lastRestart;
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

  private async start(): Promise<void> {
    const client = new LanguageClient(
      "corelab",
      "corelab",
      { command: this.binary.locate(), args: ["lsp"] },
      {
        documentSelector: LANGUAGES.flatMap((language) => ["file", "untitled"].map((scheme) => ({ language, scheme }))),
        initializationOptions: () => ({ ...settings(), clientCommands: true }),
        outputChannel: this.output,
      },
    );
    client.onNotification("corelab/status", (status: Status) => {
      this.statusEmitter.fire(status);
    });
    client.onNotification("corelab/startDebugging", (fields: object) => {
      void vscode.commands.executeCommand("corelab.startDebugging", fields);
    });
    this.client = client;
    await client.start();
  }
}

function settings(): object | undefined {
  return vscode.workspace.getConfiguration().get("corelab");
}

async function offerSettings(message: string): Promise<void> {
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "corelab.path");
  }
}
