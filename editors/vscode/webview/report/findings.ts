import type { Bench, LostRound } from "../../src/report-protocol";
import { html } from "../dom";
import type { Buttons } from "./buttons";
import { section } from "./parts";
import { withFullStop } from "./wording";

/** Plain faults come first, and then what costs most points. */
export function drawFindings({ dies_alone, failed_claims, findings }: Bench, buttons: Buttons): HTMLElement {
  const item = (tag: HTMLElement, sentence: string, lost: LostRound | null = null): HTMLElement =>
    html(
      "li",
      "",
      tag,
      html("span", "", ...buttons.withLines(sentence), " ", buttons.debug(lost, "Debug such a round")),
    );
  const cost = (points: number): HTMLElement => {
    const tag = html("span", "tag", `${points.toFixed(1)} points`);
    tag.title = "What winning those rounds would add to the score";
    return tag;
  };
  const items = [
    ...(dies_alone ? [item(html("span", "tag fault", "Dies alone"), dies_alone)] : []),
    ...failed_claims.map(({ line, message }) =>
      item(html("span", "tag fault", "Claim"), withFullStop(`The claim on line ${line} fails: ${message}`)),
    ),
    ...findings.map(({ points, text, example }) => item(cost(points), text, example)),
  ];
  const note = items.length > 0 ? "" : "Nothing costs it as much as a point against these opponents.";
  return section("findings", "What holds it back", note, html("ol", "", ...items));
}
