import type { Bench, DistanceBand } from "../../../core/src/protocol";
import { html } from "../dom";
import { grouped, outcomesInWords, range, tenths } from "../wording";
import type { Buttons } from "./buttons";
import { key, outcomeBar, section } from "./parts";

/** A column for each stretch of the core in which the opponent was loaded. */
export function drawDistances({ by_distance: bands }: Bench, buttons: Buttons): HTMLElement {
  const column = (band: DistanceBand): HTMLElement => {
    const words = `${range(band.distances, grouped)} cells ahead: score ${tenths(band.score)}, ${outcomesInWords(band.percentages)}`;
    const content = [html("span", "", band.score.toFixed(0)), outcomeBar(band.percentages, words)];
    const button = buttons.debugLoss(band.example);
    if (typeof button === "string") return html("div", "band", ...content);
    button.className = "band debug";
    button.ariaLabel = `${words}. ${button.title}`;
    button.replaceChildren(...content);
    return button;
  };
  const start = ({ distances }: DistanceBand): HTMLElement => html("span", "", grouped(distances[0]));
  return section(
    "distances",
    "By starting distance",
    buttons.glossary.words(
      "Each column gives the score when the opponent starts that many [cells] ahead of your warrior. Press a column to debug a round that was lost there.",
    ),
    html("div", "bands", ...bands.map(column)),
    html("div", "bands starts", ...bands.map(start)),
    key(["won", "tied", "lost"].map((outcome) => [outcome, outcome])),
  );
}
