import * as vscode from "vscode";
import type { BaseLanguageClient, LanguageClientOptions } from "vscode-languageclient";

import { messageOf } from "./errors";
import { withoutLinks } from "./inert";
import { type Naming, useNaming } from "./naming";

/** corelab itself, as the binary or as the WebAssembly module. */
export interface Engine {
  readonly naming: Naming;
  languageClient(options: LanguageClientOptions): BaseLanguageClient;
  debugAdapter(session: vscode.DebugSession): vscode.DebugAdapterDescriptor;
}

/** Resolves to nothing where there is no binary to expect, and rejects where there should have been one. */
export type BinarySearch = () => Promise<Engine | undefined>;

/** Takes the binary where it works, and otherwise the module. */
export class Engines {
  private chosen: Engine;

  constructor(
    private readonly findBinary: BinarySearch,
    private readonly module: Engine,
  ) {
    this.chosen = module;
  }

  get current(): Engine {
    return this.chosen;
  }

  async choose(): Promise<void> {
    const binary = await this.findBinary().catch((error: unknown) => void offerSettings(messageOf(error)));
    this.chosen = binary ?? this.module;
    useNaming(this.chosen.naming);
  }
}

async function offerSettings(problem: string): Promise<void> {
  const message = `${problem} Meanwhile corelab runs as WebAssembly, which is slower.`;
  if (await vscode.window.showWarningMessage(withoutLinks(message), "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "corelab.path");
  }
}
