// What the extension and its webviews say to each other.

import type { Advice, ListedTerm, Place, Report } from "../../core/src/protocol";
import type { LessonRequest } from "../../ui/src/lesson/host";
import type { ReportAction, Standing } from "../../ui/src/report/host";
import type { Requests, Shown } from "../../ui/src/run/host";

export type FromWebview =
  | { type: "ready" }
  | { type: "drawn" }
  | { type: "request"; id: number; command: keyof Requests; arguments: object }
  | { type: "openSource"; place: Place }
  | { type: "speed"; speed: number }
  | { type: "replay" };

export type ToWebview = ({ type: "show" } & Shown) | { type: "response"; id: number; body?: unknown; error?: string };

export type ToReportPage =
  /** `warrior` is the host's own name for it. The report is null until one has been made. */
  | { type: "report"; warrior: string; report: Report | null }
  | { type: "standing"; standing: Standing }
  | { type: "advice"; advice: Advice | null };

export interface ToGlossaryPage {
  terms: ListedTerm[];
  /** The term to go to. */
  name?: string;
}

export type FromReportPage = ReportAction | { type: "ready" };

export type ToLessonPage =
  | { type: "open"; name: string }
  | { type: "edited" }
  | { type: "settled" }
  | { type: "response"; id: number; body?: unknown; error?: string };

export type FromLessonPage =
  | { type: "ready" }
  | { type: "request"; id: number; name: LessonRequest; parameters: object }
  | { type: "open"; name: string }
  | { type: "write"; text: string; isWhole: boolean }
  | { type: "debug"; goal: number }
  | { type: "keep"; text: string };
