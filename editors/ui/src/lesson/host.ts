import type { Launch, Operations } from "../../../core/src/protocol";

export type LessonRequest = Extract<
  keyof Operations,
  `corelab/${"course" | "startLesson" | "lesson" | "judgeLesson" | "lessonPicture" | "glossary"}`
>;

/** What the view of a lesson needs from the page or editor that it is in. */
export interface LessonHost {
  /** About the lesson's file, as it is now. */
  ask<Name extends LessonRequest>(name: Name, parameters: Operations[Name][0]): Promise<Operations[Name][1]>;
  /** Goes to another lesson, and starts its file if there is none. */
  open(name: string): void;
  /** Puts a text before that of the file, or in its place, in a way that Undo takes back. */
  write(text: string, isWhole: boolean): void;
  /** Debugs a goal, counted from 1. A host whose debugger follows the picture leaves it out. */
  debug?: (goal: number) => void;
  /** The picture now shows this run at this cycle. */
  onPicture?: (launch: Launch, cycle: number, hasDebugger: boolean) => void;
  /** Makes a new file for an ordinary warrior. */
  keep(text: string): void;
}
