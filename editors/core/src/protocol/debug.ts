// What the debug adapter adds to DAP. docs/debug-adapter.md describes it.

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
