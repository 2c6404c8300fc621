// What the language server adds to LSP. docs/editing.md describes it.

export interface Status {
  uri: string;
  /** The hill or level. */
  target: string | null;
  score: string | null;
  /** The score in full, or why there is none. */
  scoreDetail: string | null;
  isScoring: boolean;
  /** The score is that of other code than the baseline's. */
  hasChanged: boolean;
}

export interface Opponent {
  name: string;
  path: string;
}

/** Whom a warrior is scored against. */
export interface Lineup {
  /** The files and folders that its corelab.toml names. */
  configured: string[];
  isBundled: boolean;
  opponents: Opponent[];
  leftOut: { file: string; reason: string }[];
}

/** The requests about a document, each as its further parameters and its response. */
export interface Inquiries {
  "corelab/hills": [object, { hills: { name: string; summary: string }[] }];
  "corelab/opponents": [object, Lineup];
  "corelab/configWithOpponents": [{ opponents: string[]; folder: string }, { path: string; text: string }];
}

/** The commands whose argument is a document, each with its result. */
export interface Commands {
  "corelab.setBaseline": null;
  "corelab.baselineText": string | null;
}
