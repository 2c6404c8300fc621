// What passes between the host and a worker. Each worker runs one language server, one debug adapter, or one job at a time.

/** A question that corelab has put to the files. */
export interface Look {
  path: string;
  /** If it listed a folder: the kinds of file that it wanted, at any depth. */
  extensions?: string[];
}

export type Job = { kind: "order"; text: string } | { kind: "question"; text: string };

export type ForServer =
  | { kind: "lsp"; message: string }
  | { kind: "interim"; id: number; text: string }
  | { kind: "settle"; id: number; receipt: string | undefined };

export type ToWorker =
  | { kind: "start"; module: WebAssembly.Module; files: ReadonlyMap<string, Uint8Array> }
  | { kind: "file"; path: string; content: Uint8Array | undefined }
  | { kind: "dap"; message: string }
  | ForServer
  | Job;

export type FromWorker =
  | { kind: "wrote"; path: string; content: Uint8Array }
  | { kind: "interim"; text: string; looks: Look[] }
  /** JSON: a server's `Collected`, an adapter's messages, or a job's result. */
  | { kind: "output"; text: string; looks: Look[] };

/** No job waits for one of another lane. */
export type Lane = "urgent" | "asked" | "background";

export interface Collected<Message> {
  messages: Message[];
  orders: { id: number; text: string; lane: Lane }[];
  cancelled: number[];
}
