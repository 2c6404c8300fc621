// What the view of a report needs from the page or the editor that shows it.

import type { Launch, ScoreSoFar } from "../../../core/src/protocol";

export interface ReportHost {
  /** Does what the reader has asked for. */
  act(action: ReportAction): void;
}

export type ReportAction =
  | { type: "goTo"; line: number }
  | { type: "debug"; launch: Launch }
  | { type: "command"; command: ScoreCommand }
  | { type: "retry" }
  | { type: "cancel" };

/** How the last report bears on the warrior as it is now. */
export type Standing =
  | { kind: "current" }
  | { kind: "working"; soFar?: ScoreSoFar }
  | { kind: "cancelled"; soFar?: ScoreSoFar }
  | { kind: "failed"; reason: string; line?: number };

export type ScoreCommand =
  "compareWithBaseline" | "resetBaseline" | "showHistory" | "debugLostRound" | "chooseOpponents";
