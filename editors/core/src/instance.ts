import type { Files } from "./files";
import type { FromWorker, Look, ToWorker } from "./wire";

/** As much of a browser's `Worker` as is needed, so that Node's can stand in. */
export interface CoreWorker {
  postMessage(message: unknown): void;
  terminate(): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  addEventListener(type: "error", listener: (event: { message?: string; preventDefault(): void }) => void): void;
}

export interface CoreOptions {
  module: WebAssembly.Module;
  /** Starts a worker on `worker.js`. */
  spawn: () => CoreWorker;
  /** A worker broke. It has been replaced, or will be when it is next needed. */
  onFault?: (message: string) => void;
  /**
   * For a host whose files are elsewhere: puts into `files` what these looks would find, keeps that fresh from then on,
   * and never rejects. An answer that was made without them is made again.
   */
  fetch?: (looks: Look[]) => Promise<void>;
}

export interface World extends CoreOptions {
  files: Files;
}

export interface Listener {
  output(text: string, looks: Look[]): void;
  event?(text: string, looks: Look[]): void;
  /** The instance has ended. */
  fault(message: string): void;
}

/** JSON messages as objects, with no framing. */
export interface Channel {
  send(message: object): void;
  /** Ends its work at once. */
  close(): void;
}

/** The module in one worker, with a copy of the files. */
export class Instance {
  private readonly worker: CoreWorker;
  private readonly stopMirror: () => void;
  private hasEnded = false;

  constructor(
    { module, spawn, onFault, files }: World,
    public listener: Listener,
  ) {
    this.worker = spawn();
    this.worker.addEventListener("message", ({ data }) => {
      const message = data as FromWorker;
      if (this.hasEnded) return;
      if (message.kind === "wrote") files.adopt(message.path, message.content);
      else if (message.kind === "event") this.listener.event?.(message.text, message.looks);
      else this.listener.output(message.text, message.looks);
    });
    this.worker.addEventListener("error", (event) => {
      event.preventDefault();
      if (this.hasEnded) return;
      this.end();
      const message = event.message
        ? `corelab failed; please report it: ${event.message}`
        : "corelab's worker could not start";
      onFault?.(message);
      this.listener.fault(message);
    });
    const { now, stop } = files.mirror((path, content) => {
      this.post({ kind: "file", path, content });
    });
    this.stopMirror = stop;
    this.post({ kind: "start", module, files: now });
  }

  post(message: ToWorker): void {
    if (!this.hasEnded) this.worker.postMessage(message);
  }

  end(): void {
    this.hasEnded = true;
    this.stopMirror();
    this.worker.terminate();
  }
}
