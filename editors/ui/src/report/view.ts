// The view of a warrior's report. It passes on what the reader asks for.

import type { Advice, Report } from "../../../core/src/protocol";
import { html, withAttributes } from "../dom";
import { withFullStop } from "../wording";
import { AdviceView } from "./advice";
import { Buttons } from "./buttons";
import { drawDistances } from "./distances";
import { drawFindings } from "./findings";
import { drawHeat } from "./heat";
import type { ReportHost, Standing } from "./host";
import { drawCauses, drawDeaths } from "./losses";
import { drawOpponents, drawStrategies } from "./scores";
import { drawCommands, drawSummary } from "./summary";

export interface ReportView {
  /** Null until one has been made. */
  showReport(report: Report | null): void;
  showStanding(standing: Standing): void;
  showAdvice(advice: Advice | null): void;
  dispose(): void;
}

/** The view is as tall as the report, so the element or the page scrolls it. */
export function mount(element: HTMLElement, host: ReportHost): ReportView {
  const buttons = new Buttons(host);
  const advice = new AdviceView(buttons);
  const words = html("span", "");
  // It is apart from the notice's words, which change while it is being pressed.
  const cancel = buttons.plain("Cancel", { type: "cancel" });
  const notice = withAttributes(html("p", "notice", words, cancel), { role: "status", hidden: "" });
  const content = html("div", "report");
  const root = element.appendChild(html("div", "corelab-view corelab-report", notice, content));
  let hasReport = false;

  return {
    showReport(report) {
      const focused = root.querySelector(":focus");
      hasReport = report !== null;
      // Choosing other opponents may be the way to get a report at all.
      content.replaceChildren(
        ...(report ? sections(report, buttons, advice) : [drawCommands(undefined, buttons), advice.element]),
      );
      const successor = focused && [...content.querySelectorAll("button")].find((it) => nameOf(it) === nameOf(focused));
      successor?.focus({ preventScroll: true });
    },
    showStanding(standing) {
      const isOld = hasReport && standing.kind !== "current";
      content.classList.toggle("old", isOld);
      // The same round would not be lost in the same way by other code.
      for (const button of content.querySelectorAll(".debug")) button.ariaDisabled = String(isOld);
      notice.dataset.kind = standing.kind;
      const warning = isOld ? [html("strong", "", "This report is out of date. ")] : [];
      words.replaceChildren(...warning, ...explain(standing, hasReport, buttons));
      cancel.hidden = standing.kind !== "working";
      notice.hidden = standing.kind === "current";
    },
    showAdvice: advice.show.bind(advice),
    dispose: root.remove.bind(root),
  };
}

function explain(standing: Standing, hasReport: boolean, buttons: Buttons): (Node | string)[] {
  if (standing.kind === "current") return [];
  if (standing.kind === "working")
    return [standing.soFar?.detail ?? (hasReport ? "Playing the rounds again…" : "Playing the rounds…"), " "];
  const retry = buttons.plain("Try again", { type: "retry" });
  if (standing.kind === "cancelled")
    return [`The report was cancelled${standing.soFar ? `, at a score of ${standing.soFar.score}` : ""}. `, retry];
  const { reason, line } = standing;
  const [firstLine = ""] = reason.split("\n");
  return line === undefined
    ? [`No report can be made: ${withFullStop(reason)} `, retry]
    : ["The warrior has an error on ", buttons.line(line), ...buttons.sentence(`: ${firstLine}`)];
}

function sections(report: Report, buttons: Buttons, advice: AdviceView): HTMLElement[] {
  const { bench } = report;
  buttons.learn(report);
  return [
    drawSummary(report, buttons),
    drawCommands(bench, buttons),
    advice.element,
    drawFindings(bench, buttons, advice),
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
