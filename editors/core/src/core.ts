import { INTERNAL_ERROR } from "./conversation";
import { DebugAdapter } from "./debug-adapter";
import { Files } from "./files";
import type { Channel, CoreOptions, World } from "./instance";
import { LanguageServer } from "./language-server";
import type { Operations } from "./protocol";
import { Runners } from "./runners";

export type { Channel, CoreOptions, CoreWorker } from "./instance";
export type { Files } from "./files";
export type { Look } from "./wire";

const SLOW: (keyof Operations)[] = ["corelab/battle", "corelab/tryLaunch"];

/** Whether a request to the language server failed because a worker broke, which `onFault` has been told. */
export function isFault(error: unknown): boolean {
  return typeof error === "object" && error !== null && "code" in error && error.code === INTERNAL_ERROR;
}

/** corelab in workers. Nothing runs on the caller's thread. */
export class Core {
  readonly files = new Files();
  private readonly world: World;
  private readonly runners: Runners;
  private readonly channels = new Set<Channel>();

  constructor(options: CoreOptions) {
    this.world = { ...options, files: this.files };
    this.runners = new Runners(this.world);
  }

  /** `corelab lsp`, for a client that counts in UTF-16. After a fault, a new server takes the conversation over. */
  languageServer(receive: (message: object) => void): Channel {
    return this.keep(new LanguageServer(this.world, this.runners, receive));
  }

  /** `corelab dap`. After a fault, its requests fail and it sends `terminated`. */
  debugAdapter(receive: (message: object) => void): Channel {
    return this.keep(new DebugAdapter(this.world, receive));
  }

  /** An operation that is about no open document. It rejects with a message that is fit to show, as text. */
  async ask<Method extends keyof Operations>(
    method: Method,
    params: Operations[Method][0],
    signal?: AbortSignal,
  ): Promise<Operations[Method][1]> {
    const job = { kind: "operation", method, params: JSON.stringify(params) } as const;
    const text = await this.runners.run(job, { priority: SLOW.includes(method) ? "asked" : "urgent", signal });
    const result = JSON.parse(text) as { Ok: Operations[Method][1] } | { Err: string };
    if ("Err" in result) throw new Error(result.Err);
    return result.Ok;
  }

  dispose(): void {
    for (const channel of this.channels) channel.close();
    this.runners.dispose();
  }

  private keep(channel: Channel): Channel {
    this.channels.add(channel);
    return {
      send: channel.send.bind(channel),
      close: () => {
        this.channels.delete(channel);
        channel.close();
      },
    };
  }
}
