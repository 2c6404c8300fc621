// What the language server adds to LSP. docs/editing.md describes it.

import type { Report, SoFar } from "./report";

export interface Status {
  uri: string;
  /** The hill or level. */
  target: string | null;
  score: string | null;
  /** The score in full, or why there is none. */
  scoreDetail: string | null;
  /** As in `7 of 21`: its place on a hill of the opponents. */
  rank: string | null;
  rankDetail: string | null;
  isScoring: boolean;
  isRanking: boolean;
  /** The score is that of other code than the baseline's. */
  hasChanged: boolean;
}

export interface ScoreSoFar extends SoFar {
  uri: string;
}

export interface Opponent {
  name: string;
  path: string;
}

/** Whom a warrior is scored against. */
export interface Lineup {
  /** The path of its corelab.toml. */
  config: string | null;
  /** The files and folders that its corelab.toml names. */
  configured: string[];
  isBundled: boolean;
  opponents: Opponent[];
  leftOut: { file: string; reason: string }[];
}

export interface TestResult {
  passed: boolean;
  summary: string;
  details: string;
  line: number | null;
  /** Each line of code, with how often it ran. */
  coverage: [line: number, count: number][];
}

export interface Test {
  number: number;
  name: string;
  description: string;
  line: number;
  /** The launch fields that debug it, if it is one run. */
  launch: object | null;
  result: TestResult | null;
}

/** A file's tests. Numbers and lines count from 1. */
export interface Suite {
  /** Results hold for as long as this stays the same. */
  revision: string;
  /** The other files that they rest on. */
  inputs: string[];
  tests: Test[];
  /** What kept the tests from running. */
  error: { message: string; line: number } | null;
}

/** The requests about a document, each as its further parameters and its response. */
export interface Inquiries {
  "corelab/hills": [object, { hills: { name: string; summary: string }[] }];
  "corelab/opponents": [object, Lineup];
  "corelab/configWithOpponents": [{ opponents: string[]; folder: string }, { path: string; text: string }];
  "corelab/link": [{ launch: object; site?: string }, { link: string; advice: string | null }];
  "corelab/tests": [{ language: string; run?: true | number[] }, Suite];
}

/** The commands whose argument is a document, each with its result. */
export interface Commands {
  "corelab.hint": string;
  "corelab.report": Report;
  "corelab.setBaseline": null;
  "corelab.baselineText": string | null;
}
