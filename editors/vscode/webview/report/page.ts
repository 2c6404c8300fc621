import type { Report, Standing } from "../../src/report-protocol";
import { html } from "../dom";
import { type Act, Buttons } from "./buttons";
import { drawDistances } from "./distances";
import { drawFindings } from "./findings";
import { drawHeat } from "./heat";
import { drawCauses, drawDeaths } from "./losses";
import { drawOpponents, drawStrategies } from "./scores";
import { drawCommands, drawSummary } from "./summary";
import { withFullStop } from "./wording";

/** Draws a warrior's report in any element, and passes on what the reader asks for. */
export class ReportPage {
  private readonly notice = html("p", "notice");
  private readonly words = html("span", "");
  private readonly content = html("div", "report");
  private readonly buttons: Buttons;
  private readonly cancel: HTMLElement;
  private hasReport = false;

  constructor(root: HTMLElement, act: Act) {
    this.buttons = new Buttons(act);
    this.notice.role = "status";
    // It is apart from the notice's words, which change while it is being pressed.
    this.cancel = this.buttons.plain("Cancel", { type: "cancel" });
    this.notice.append(this.words, this.cancel);
    root.replaceChildren(this.notice, this.content);
  }

  showReport(report: Report | null): void {
    const { buttons, content } = this;
    const focused = document.hasFocus() ? document.activeElement : null;
    this.hasReport = report !== null;
    // Choosing other opponents may be the way to get a report at all.
    content.replaceChildren(...(report ? sections(report, buttons) : [drawCommands(undefined, buttons)]));
    const successor = focused && [...content.querySelectorAll("button")].find((it) => nameOf(it) === nameOf(focused));
    successor?.focus({ preventScroll: true });
  }

  showStanding(standing: Standing): void {
    const isOld = this.hasReport && standing.kind !== "current";
    this.content.classList.toggle("old", isOld);
    // The same round would not be lost in the same way by other code.
    for (const button of this.content.querySelectorAll(".debug")) button.ariaDisabled = String(isOld);
    this.notice.dataset.kind = standing.kind;
    const warning = isOld ? [html("strong", "", "This report is old. ")] : [];
    this.words.replaceChildren(...warning, ...this.explain(standing));
    this.cancel.hidden = standing.kind !== "working";
    this.notice.hidden = standing.kind === "current";
  }

  private explain(standing: Standing): (Node | string)[] {
    if (standing.kind === "current") return [];
    if (standing.kind === "working")
      return [standing.soFar?.detail ?? (this.hasReport ? "Playing the rounds again…" : "Playing the rounds…"), " "];
    const retry = this.buttons.plain("Try again", { type: "retry" });
    if (standing.kind === "cancelled")
      return [`The report was cancelled${standing.soFar ? `, at a score of ${standing.soFar.score}` : ""}. `, retry];
    const { reason, line } = standing;
    const [firstLine = ""] = reason.split("\n");
    return line === undefined
      ? [`No report can be made: ${withFullStop(reason)} `, retry]
      : ["The warrior has an error on ", this.buttons.line(line), ...this.buttons.sentence(`: ${firstLine}`)];
  }
}

function sections(report: Report, buttons: Buttons): HTMLElement[] {
  const { bench } = report;
  return [
    drawSummary(bench),
    drawCommands(bench, buttons),
    drawFindings(bench, buttons),
    drawStrategies(bench, buttons),
    drawOpponents(bench, buttons),
    ...(bench.losses_replayed > 0 ? [drawCauses(bench, buttons), drawDeaths(bench, buttons)] : []),
    drawDistances(bench, buttons),
    drawHeat(report, buttons),
  ];
}

function nameOf(element: Element): string {
  return element.ariaLabel ?? element.textContent;
}
