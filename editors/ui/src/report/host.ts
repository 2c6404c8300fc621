// What the view of a report needs from the page or the editor that shows it.

import type { SoFar } from "../../../core/src/protocol";

export interface ReportHost {
  /** Does what the reader has asked for. */
  act(action: ReportAction): void;
}

export type ReportAction =
  | { type: "goTo"; line: number }
  | { type: "debug"; launch: object }
  | { type: "command"; command: ScoreCommand }
  | { type: "retry" }
  | { type: "cancel" };

/** How the last report bears on the warrior as it is now. */
export type Standing =
  | { kind: "current" }
  | { kind: "working"; soFar?: SoFar }
  | { kind: "cancelled"; soFar?: SoFar }
  | { kind: "failed"; reason: string; line?: number };

/** What is left of a standing when the reader cancels the work. */
export function cancelled(standing: Standing): Standing {
  return standing.kind === "working" ? { ...standing, kind: "cancelled" } : standing;
}

export type ScoreCommand = "compareWithBaseline" | "resetBaseline" | "debugLostRound" | "chooseOpponents";
