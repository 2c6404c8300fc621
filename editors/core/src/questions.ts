/** The fields of docs/debug-adapter.md. */
export type Launch = { program: string } & Record<string, unknown>;

/** As `corelab battle --json`. */
export interface BattleReport {
  rounds: number;
  seed: number;
  hill: string;
  warriors: { file: string; name: string; wins: number; losses: number; ties: number; score: number }[];
}

/** As in `corelab levels --json`. */
export interface Level {
  level: string;
  name: string;
  description: string;
  par: number | null;
  max_lines: number;
  tasks: string[];
  /** The text of a file in which to play it. */
  starter: string;
}

/** Each with its answer. */
export interface Questions {
  /** The whole address, and what its sender must know. `stopAtStep` is the step at which it opens. */
  makeLink: [{ launch: Launch; site?: string }, { link: string; advice: string | null }];
  /** Takes an address, or its fragment with the `#`. The launch names the files by their names, which are safe and distinct. A corelab.toml may be among them. */
  openLink: [{ link: string }, { files: { name: string; text: string }[]; launch: Launch }];
  battle: [{ launch: Launch }, BattleReport];
  /** The fields that a launch would settle. It fetches the files that the launch reads. */
  tryLaunch: [{ launch: Launch }, Record<string, unknown>];
  /** Dunk's bundled levels, in order. */
  levels: [object, Level[]];
  /** A file's text, in whatever encoding it was saved. */
  decode: [{ name: string; bytes: number[] }, string];
}
