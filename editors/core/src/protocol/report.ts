// A warrior's report, as far as its view reads it.
// Lines, cycles and rounds count from 1, and a score is in points for each 100 rounds.

export type Interval = [low: number, high: number];

export interface LostRound {
  opponent: string;
  round: number;
  /** The debugger's launch fields. */
  launch: object;
}

export interface Outcomes {
  wins: number;
  ties: number;
  losses: number;
}

export interface Scored extends Outcomes {
  /** Of several opponents together. */
  percentages?: Outcomes;
  score: number;
  interval: Interval;
  /** The baseline's, in the same rounds. */
  old_score: number | null;
  /** The costliest cause of its losses. */
  cause: Cause | null;
}

export interface OpponentScore extends Scored {
  name: string;
  file: string;
  strategies: string[];
  example: LostRound | null;
}

export interface StrategyScore extends Scored {
  strategy: string | null;
  opponents: number;
  tied_round: LostRound | null;
}

export interface DistanceBand {
  percentages: Outcomes;
  distances: Interval;
  score: number;
  example: LostRound | null;
}

/** Some of the losses, with something in common. */
export interface Share {
  percent: number;
  /** What winning them would add to the score. */
  points: number;
  example: LostRound | null;
}

export interface Cause extends Share {
  description: string;
  line: number | null;
}

export interface Bench {
  name: string;
  hill: string;
  /** Against each opponent. */
  rounds: number;
  every_placement: boolean;
  score: number;
  interval: Interval;
  /** With each opponent counting alike, however many rounds it has played. */
  percentages: Outcomes;
  strategies: string[];
  compare: { score: number; difference: number; interval: Interval; significant: boolean } | null;
  findings: { text: string; points: number; example: LostRound | null }[];
  dies_alone: string | null;
  failed_claims: { line: number; message: string; is_about_a_score: boolean }[];
  missed_scans: { line: number; cell: number; message: string }[];
  opponents: OpponentScore[];
  left_out: { file: string; reason: string }[];
  by_strategy: StrategyScore[];
  by_distance: DistanceBand[];
  losses_replayed: number;
  causes: Cause[];
  first_hits: (Share & { line: number })[];
  deaths: (Share & { cycles: Interval })[];
}

export interface ProfiledLine {
  line: number;
  executed: number;
  self_hit: { cycle: number; by_line: number | null; telling: boolean } | null;
}

export interface Report {
  source: string;
  /** Of the warrior with no opponent. */
  profile: { cycles: number; lines: ProfiledLine[] } | null;
  bench: Bench;
}

/** The score of a report that is still being made. */
export interface SoFar {
  /** As in `131 ± 9`. */
  score: string;
  detail: string;
}
