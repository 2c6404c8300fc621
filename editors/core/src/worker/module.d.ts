/** What crates/wasm exports. Messages are JSON texts, and a time is in milliseconds. */
declare module "corelab-wasm" {
  export function initSync(options: { module: WebAssembly.Module }): void;
  export function setFile(path: string, content: Uint8Array | undefined): void;
  export function fillOrder(order: string): string;
  export function ask(question: string): string;

  export class LanguageServer {
    static start(): LanguageServer;
    receive(message: string): void;
    work(): void;
    time_until_work(): number | undefined;
    hear(id: number, interim: string): void;
    settle(id: number, receipt: string | undefined): void;
    collect(): string;
  }

  export class DebugAdapter {
    static start(): DebugAdapter;
    receive(message: string): void;
    work(): string;
    time_until_work(): number | undefined;
  }
}
