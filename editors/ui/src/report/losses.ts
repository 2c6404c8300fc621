// The losses, by how they came about and by when.

import type { Bench, Cause } from "../../../core/src/protocol";
import { html } from "../dom";
import { capitalised, counted, grouped, percent, range, tenths } from "../wording";
import type { Buttons } from "./buttons";
import { type Column, type Content, mark, section, table } from "./parts";

export function drawCauses({ causes, losses_replayed }: Bench, buttons: Buttons): HTMLElement {
  const name = ({ description, line }: Bench["causes"][number]): Content[] => [
    ...buttons.explained(description, capitalised),
    " ",
    line === null ? "" : html("span", "note", "most often on ", buttons.line(line)),
  ];
  const columns = [{ heading: "Cause", className: "name", cell: name }, ...shareColumns(buttons)];
  const note = `corelab replayed ${counted(losses_replayed, "lost round")} to find these causes. “Points” is what the score would gain if it won such rounds instead.`;
  return section("causes", "Why it loses", note, table(columns, causes));
}

export function drawDeaths({ deaths }: Bench, buttons: Buttons): HTMLElement {
  const name = ({ cycles }: Bench["deaths"][number]): string => range(cycles, grouped);
  const columns = [{ heading: "Cycles", className: "name", cell: name }, ...shareColumns(buttons)];
  return section(
    "deaths",
    "When it dies",
    buttons.glossary.words("The lost rounds, by how many [cycles] the warrior lasted."),
    table(columns, deaths),
  );
}

function shareColumns(buttons: Buttons): Column<Pick<Cause, "percent" | "points" | "example">>[] {
  return [
    { heading: "", className: "plot", cell: (share) => mark("bar lost", { size: share.percent / 100 }) },
    { heading: "Losses", className: "number", cell: (share) => percent(share.percent) },
    { heading: "Points", className: "number change", cell: ({ points }) => tenths(points) },
    { heading: "A loss", className: "action", cell: ({ example }) => buttons.debugLoss(example) },
  ];
}
