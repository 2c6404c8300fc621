import type { LostRound, ReportAction } from "../../src/report-protocol";
import { grouped, html } from "../dom";

export type Act = (action: ReportAction) => void;

/** Makes everything in a report that leads out of it. */
export class Buttons {
  constructor(private readonly act: Act) {}

  plain(text: string, action: ReportAction, className = "link"): HTMLElement {
    const button = html("button", className, text);
    button.onclick = () => {
      // Unlike one that is disabled outright, it keeps the focus.
      if (button.ariaDisabled !== "true") this.act(action);
    };
    return button;
  }

  line(line: number, text = `line ${line}`): HTMLElement {
    return this.plain(text, { type: "goTo", line });
  }

  /** A sentence in which each line that it names is a link. */
  withLines(sentence: string): (Node | string)[] {
    return sentence
      .split(/\b(line [1-9]\d*)\b/i)
      .map((part, index) => (index % 2 === 1 ? this.line(Number(part.slice("line ".length)), part) : part));
  }

  /** Nothing, if there is no such round. */
  debug(lost: LostRound | null, text = "Debug"): HTMLElement | string {
    if (!lost) return "";
    const button = this.plain(text, { type: "debug", launch: lost.launch }, "link debug");
    button.title = button.ariaLabel = `Debug round ${grouped(lost.round)}, lost to ${lost.opponent}`;
    return button;
  }
}
