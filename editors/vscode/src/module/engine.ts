import * as vscode from "vscode";
import type { BaseLanguageClient, LanguageClientOptions } from "vscode-languageclient";

import { Core, type CoreOptions } from "../../../core/src/core";
import type { Engine } from "../engine";
import type { Naming } from "../naming";
import { InlineAdapter } from "./adapter";
import { ModuleClient } from "./client";
import { Mirror } from "./mirror";
import { moduleNaming } from "./naming";

/** Takes the text of the worker's script. */
export type Spawner = (script: string) => CoreOptions["spawn"];

export interface Loaded {
  core: Core;
  mirror: Mirror;
}

/** corelab as WebAssembly, in workers. It costs nothing until it is used. */
export class ModuleEngine implements Engine, vscode.Disposable {
  readonly naming: Naming;
  private loading: Promise<Loaded> | undefined;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly spawner: Spawner,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.naming = moduleNaming(context.globalStorageUri);
  }

  languageClient(options: LanguageClientOptions): BaseLanguageClient {
    return new ModuleClient(this.loaded(), this.naming, options);
  }

  debugAdapter(session: vscode.DebugSession): vscode.DebugAdapterDescriptor {
    return new vscode.DebugAdapterInlineImplementation(new InlineAdapter(this.loaded(), this.naming, session));
  }

  dispose(): void {
    void this.loading?.then(({ core, mirror }) => {
      core.dispose();
      mirror.dispose();
    });
  }

  /** In a browser the module is downloaded, so a failure is worth another try. */
  private loaded(): Promise<Loaded> {
    return (this.loading ??= this.load().catch((error: unknown) => {
      this.loading = undefined;
      throw error;
    }));
  }

  private async load(): Promise<Loaded> {
    const read = (name: string): Thenable<Uint8Array> =>
      vscode.workspace.fs.readFile(vscode.Uri.joinPath(this.context.extensionUri, "dist", name));
    const [bytes, script] = await Promise.all([read("corelab.wasm"), read("worker.js")]);
    const core: Core = new Core({
      module: await WebAssembly.compile(new Uint8Array(bytes)),
      spawn: this.spawner(new TextDecoder().decode(script)),
      fetch: (looks) => mirror.fetch(looks),
      onFault: (message) => {
        this.log.error(message);
      },
    });
    const mirror = new Mirror(core.files, this.naming, this.log);
    this.log.info("corelab runs as WebAssembly.");
    return { core, mirror };
  }
}
