/** What crates/wasm exports. Messages are JSON texts, and a time is in milliseconds. */
declare module "corelab-wasm" {
  export function initSync(options: { module: WebAssembly.Module }): void;
  export function setFile(path: string, content: Uint8Array | undefined): void;
  export function runTask(task: string): string;
  export function ask(method: string, params: string): string;

  export class LanguageServer {
    static start(): LanguageServer;
    receive(message: string): void;
    work(): void;
    timeUntilWork(): number | undefined;
    handleEvent(task: number, event: string | undefined): void;
    takeOutput(): string;
  }

  export class DebugAdapter {
    static start(): DebugAdapter;
    receive(message: string): void;
    work(): string;
    timeUntilWork(): number | undefined;
  }
}
