// What the view of a report needs from the page or the editor that shows it.

import type { Concern, Launch, ScoreSoFar } from "../../../core/src/protocol";

export interface ReportHost {
  /** Does what the reader has asked for. */
  act(action: ReportAction): void;
}

export type ReportAction =
  | { type: "goTo"; line: number }
  | { type: "debug"; launch: Launch }
  | { type: "command"; command: ScoreCommand }
  | AdviceAction
  | { type: "retry" }
  | { type: "cancel" };

/** Each is a command of the server's. */
export type AdviceAction =
  | { type: "advice"; command: "corelab.improve"; options: { concern?: Concern; seconds?: number } }
  | { type: "advice"; command: "corelab.takeChanges"; options: { change?: number } }
  | { type: "advice"; command: "corelab.measureLines" | "corelab.stopSearch"; options?: undefined };

/** How the last report bears on the warrior as it is now. */
export type Standing =
  | { kind: "current" }
  | { kind: "working"; soFar?: ScoreSoFar }
  | { kind: "cancelled"; soFar?: ScoreSoFar }
  | { kind: "failed"; reason: string; line?: number };

export type ScoreCommand =
  "compareWithBaseline" | "resetBaseline" | "showHistory" | "debugLostRound" | "chooseOpponents";
