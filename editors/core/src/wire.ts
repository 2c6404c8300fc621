// What passes between the host and a worker. Each worker runs one language server, one debug adapter, or one job at a time.

/** A question that corelab has put to the files. */
export interface Look {
  path: string;
  /** If it listed a folder: the kinds of file that it wanted, at any depth. */
  extensions?: string[];
}

export type Job = { kind: "task"; text: string } | { kind: "operation"; method: string; params: string };

/** An event with no text says that the task's worker broke. */
export type ForServer = { kind: "lsp"; message: string } | { kind: "event"; task: number; text: string | undefined };

export type ToWorker =
  | { kind: "start"; module: WebAssembly.Module; files: ReadonlyMap<string, Uint8Array> }
  | { kind: "file"; path: string; content: Uint8Array | undefined }
  | { kind: "dap"; message: string }
  | ForServer
  | Job;

export type FromWorker =
  | { kind: "wrote"; path: string; content: Uint8Array }
  | { kind: "event"; text: string; looks: Look[] }
  /** JSON: a server's `Outgoing`, an adapter's messages, or a job's result. */
  | { kind: "output"; text: string; looks: Look[] };

/** No job waits for one of another priority. */
export type Priority = "urgent" | "asked" | "background" | "search";

export interface Outgoing<Message> {
  messages: Message[];
  tasks: { id: number; text: string; priority: Priority }[];
  cancelled: number[];
}
