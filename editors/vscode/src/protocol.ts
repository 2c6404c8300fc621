// What the debug adapter, the extension and the webview say to each other.
// docs/debug-adapter.md describes the adapter's part.

export interface Thread {
  id: number;
  name: string;
  path: string;
  cycle: number;
  processes: number;
  address: number | null;
}

export interface Core {
  size: number;
  cells: string;
  markers: number[][];
}

export interface Play {
  kind: "run" | "pass";
  from: number;
  to: number;
}

export interface Court {
  positions: number;
  ball: number;
  last: Play | null;
  thief: string | null;
  players: { name: string; ours: boolean; position: number }[];
  registers: { name: string; value: number }[];
}

export type Square = [row: number, column: number];
export type Side = "top" | "bottom" | "left" | "right";

export interface Board {
  rows: number;
  columns: number;
  origin: number;
  walls: Square[];
  targets: Square[];
  pieces: Square[];
  warps: { square: Square; side: Side }[];
}

interface Moment {
  title: string;
  /** Null unless it is a round of a battle. */
  round: number | null;
  step: number;
  running: boolean;
  turn: number | null;
  message: string | null;
  future: number;
  threads: Thread[];
}

export type CoreView = Moment & { kind: "core"; core: Core; watched: number[] };
export type View = CoreView | (Moment & ({ kind: "court"; court: Court } | { kind: "board"; board: Board }));

export interface History {
  length: number;
  steps: number[];
  processes: number[][];
}

export interface Place {
  path: string;
  line: number;
}

export interface Cell {
  address: number;
  instruction: string;
  label: string | null;
  source: Place | null;
  writer: { name: string; cycle: number; source: Place | null } | null;
}

export interface StoryPoint {
  text: string;
  step: number;
}

/** The requests that the webview may send to the adapter, each as its arguments and its response. */
export interface Requests {
  "corelab/view": [{ step: number }, View];
  "corelab/seek": [{ step: number }, unknown];
  "corelab/play": [{ speed: number }, unknown];
  "corelab/history": [object, History];
  "corelab/cell": [{ address: number }, Cell];
  "corelab/watch": [{ address: number; access: "write" | "none" }, unknown];
  "corelab/why": [{ threadId: number }, { story: StoryPoint[] }];
  evaluate: [{ expression: string; context: "repl" }, unknown];
  pause: [{ threadId: number }, unknown];
}

export type FromWebview =
  | { type: "ready" }
  | { type: "drawn" }
  | { type: "request"; id: number; command: keyof Requests; arguments: object }
  | { type: "openSource"; place: Place }
  | { type: "speed"; speed: number }
  | { type: "replay" };

export interface Shown {
  view: View;
  /** Tells one debug session from the next. */
  session: string;
  /** False once the session has ended, when only its last picture is left. */
  live: boolean;
  /** The user asked to watch, and the run has yet to be started. */
  autoplay: boolean;
  /** The speed that the user last chose for this kind of view. */
  speed: number | undefined;
  /** What `why` last told of this run. */
  story: StoryPoint[];
}

export type ToWebview = ({ type: "show" } & Shown) | { type: "response"; id: number; body?: unknown; error?: string };
