import type { Bench } from "../../src/report-protocol";
import { html } from "../dom";
import type { Buttons } from "./buttons";
import { type Content, section } from "./parts";
import { tenths, withFullStop } from "./wording";

/** Plain faults come first, and then what costs most points. */
export function drawFindings({ dies_alone, failed_claims, findings }: Bench, buttons: Buttons): HTMLElement {
  const item = (tag: HTMLElement, sentence: string, button: Content = ""): HTMLElement =>
    html("li", "", tag, html("span", "", ...buttons.sentence(withFullStop(sentence)), " ", button));
  const fault = (kind: string): HTMLElement => html("span", "tag fault", kind);
  const cost = (points: number): HTMLElement => {
    const tag = html("span", "tag", `${tenths(points)} points`);
    tag.title = "What winning those rounds would add to the score";
    return tag;
  };
  const items = [
    ...(dies_alone ? [item(fault("Dies alone"), dies_alone)] : []),
    ...failed_claims.map(({ line, message }) => {
      const button = buttons.debug({ test: line }, "Debug the claim", `Debug the claim on line ${line}`);
      return item(fault("Claim fails"), `Line ${line}: ${message}`, button);
    }),
    ...findings.map(({ points, text, example }) =>
      item(cost(points), text, buttons.debugLoss(example, "Debug such a round")),
    ),
  ];
  const note = items.length > 0 ? "" : "Nothing costs it as much as a point against these opponents.";
  return section("findings", "What holds it back", note, html("ol", "", ...items));
}
