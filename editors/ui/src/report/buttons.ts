import type { LostRound } from "../../../core/src/protocol";
import { html } from "../dom";
import { grouped } from "../wording";
import type { ReportAction, ReportHost } from "./host";

/** Makes everything in a report that leads out of it. */
export class Buttons {
  constructor(private readonly host: ReportHost) {}

  act(action: ReportAction): void {
    this.host.act(action);
  }

  plain(text: string, action: ReportAction, className = "link"): HTMLElement {
    const button = html("button", className, text);
    button.onclick = () => {
      // Unlike one that is disabled outright, it keeps the focus.
      if (button.ariaDisabled !== "true") this.host.act(action);
    };
    return button;
  }

  line(line: number, text = `line ${line}`): HTMLElement {
    return this.plain(text, { type: "goTo", line });
  }

  /** A sentence of the server's, in which each line that it names is a link, and what is in backticks is code. */
  sentence(text: string): (Node | string)[] {
    return text.split(/(`[^`]+`|\bline [1-9]\d*\b)/i).map((part, index) => {
      if (index % 2 === 0) return part;
      return part.startsWith("`") ? html("code", "", part.slice(1, -1)) : this.line(Number(part.split(" ")[1]), part);
    });
  }

  debug(launch: object, text: string, description: string): HTMLElement {
    const button = this.plain(text, { type: "debug", launch }, "link debug");
    button.title = button.ariaLabel = description;
    return button;
  }

  /** Nothing, if there is no such round. */
  debugLoss(lost: LostRound | null, text = "Debug"): HTMLElement | string {
    return lost ? this.debug(lost.launch, text, `Debug round ${grouped(lost.round)} against ${lost.opponent}`) : "";
  }
}
