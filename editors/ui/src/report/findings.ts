import type { Bench } from "../../../core/src/protocol";
import { html } from "../dom";
import { tenths } from "../wording";
import type { AdviceView } from "./advice";
import type { Buttons } from "./buttons";
import { type Content, section } from "./parts";

/** One slip in a decoder makes many scans miss. */
const SHOWN_SCANS = 2;

/** Plain faults come first, and then what is most unusual for its strategy. */
export function drawFindings(bench: Bench, buttons: Buttons, advice: AdviceView): HTMLElement {
  const { dies_alone, failed_claims, missed_scans, findings } = bench;
  const item = (tag: HTMLElement, sentence: Content[], ...links: Content[]): HTMLElement =>
    html("li", "", tag, html("span", "", ...sentence, ...links.flatMap((link) => [" ", link])));
  const said = (text: string, line?: number): Content[] => [
    ...(line === undefined ? [] : buttons.sentence(`Line ${line}: `)),
    ...buttons.explained(text),
    text.endsWith(".") ? "" : ".",
  ];
  const fault = (kind: string): HTMLElement => html("span", "tag fault", ...buttons.glossary.words(kind));
  const cost = (points: number): HTMLElement => html("span", "tag", `${tenths(points)} points`);
  const unlisted = missed_scans.slice(SHOWN_SCANS).map(({ line }) => `line ${line}`);
  const items = [
    ...(dies_alone ? [item(fault("Dies alone"), said(dies_alone), advice.mendButton("own_doing"))] : []),
    ...failed_claims.map(({ line, message, is_about_a_score }) => {
      const button = buttons.debug({ test: line }, "Debug the claim", `Debug the claim on line ${line}`);
      return item(fault("[Claim] fails"), said(message, line), is_about_a_score ? "" : button);
    }),
    ...missed_scans.slice(0, SHOWN_SCANS).map(({ line, cell, message }) => {
      const button = buttons.debug({ scan: cell }, "Debug the scan", `Debug the scan on line ${line}`);
      return item(fault("[Scan] misses"), said(message, line), button);
    }),
    ...(unlisted.length > 0 ? [item(fault("[Scan] misses"), said(`More scans miss on ${unlisted.join(", ")}`))] : []),
    ...findings.map(({ points, text, example, concern }) =>
      item(cost(points), said(text), buttons.debugLoss(example, "Debug such a round"), advice.mendButton(concern)),
    ),
  ];
  const points = findings.length > 0 ? "The points are what the score would gain if it won those rounds instead." : "";
  const note = items.length > 0 ? points : "Nothing stands out against these opponents.";
  return section("findings", "What holds it back", note, html("ol", "", ...items));
}
