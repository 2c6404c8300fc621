// Scores by strategy and by opponent, on one scale.

import type { Bench, OpponentScore, StrategyScore } from "../../../core/src/protocol";
import { html } from "../dom";
import { capitalised, counted, percent, range, signed, tenths } from "../wording";
import type { Buttons } from "./buttons";
import { type Column, type Content, key, mark, outcomeBar, picture, section, table } from "./parts";

/** A whole hill's opponents would push the rest of the report out of reach. */
const OPPONENTS_AT_FIRST = 25;

export function drawStrategies(bench: Bench, buttons: Buttons): HTMLElement {
  const columns: Column<StrategyScore>[] = [
    nameColumn("Strategy", buttons, ({ strategy, opponents }) => [
      buttons.glossary.term(capitalised(strategy ?? "unknown")),
      [counted(opponents, "opponent")],
    ]),
    ...scoreColumns(bench),
    {
      heading: "A round",
      className: "action",
      cell: ({ cause, tied_round }) => buttons.debugLoss(cause?.example ?? tied_round),
    },
  ];
  const marks: [string, Content][] = [
    ["dot", "score"],
    ["whisker", buttons.glossary.term("95% interval")],
  ];
  if (bench.compare) marks.push(["ring", buttons.glossary.term("baseline")]);
  return section(
    "strategies",
    "By the opponent's strategy",
    buttons.glossary.words("The score against each [strategy], with the main reason for the losses under its name."),
    table(columns, bench.by_strategy),
    key(marks),
  );
}

export function drawOpponents(bench: Bench, buttons: Buttons): HTMLElement {
  const columns: Column<OpponentScore>[] = [
    nameColumn("Opponent", buttons, ({ name, strategies }) => [
      name,
      buttons.glossary.words(strategies.map((strategy) => `[${strategy}]`).join(", ")),
    ]),
    ...scoreColumns(bench),
    {
      heading: "A loss",
      className: "action",
      cell: ({ cause, example }) => buttons.debugLoss(cause?.example ?? example),
    },
  ];
  const hardestFirst = bench.opponents.toSorted((one, other) => one.score - other.score);
  const easier = hardestFirst.splice(OPPONENTS_AT_FIRST);
  const leftOut = bench.left_out.map(({ file, reason }) => html("li", "", `${file.replace(/.*[\\/]/, "")}: ${reason}`));
  return section(
    "opponents",
    "By opponent",
    "",
    table(columns, hardestFirst),
    easier.length > 0 ? folded(counted(easier.length, "easier opponent"), table(columns, easier)) : "",
    leftOut.length > 0 ? folded(`${counted(leftOut.length, "file")} left out`, html("ul", "", ...leftOut)) : "",
  );
}

function folded(summary: string, content: HTMLElement): HTMLElement {
  return html("details", "", html("summary", "", summary), content);
}

type Scored = (OpponentScore & { percentages?: undefined }) | StrategyScore;

/** With the cause of most of its losses underneath. */
function nameColumn<Row extends Scored>(
  heading: string,
  buttons: Buttons,
  words: (row: Row) => [name: Content, remark: Content[]],
): Column<Row> {
  const cell = (row: Row): HTMLElement[] => {
    const [name, remark] = words(row);
    const [main, note] = [html("span", "", name), html("span", "note", ...remark)];
    const label = html("span", "", main, " ", note);
    label.title = note.textContent ? `${main.textContent} (${note.textContent})` : main.textContent;
    if (!row.cause) return [label];
    const { description, line, percent: share } = row.cause;
    const cause = html(
      "div",
      "cause",
      ...buttons.explained(description, capitalised),
      ...(line === null ? [] : [": ", buttons.line(line)]),
    );
    cause.title = `In ${percent(share)} of these losses, ${description}`;
    return [label, cause];
  };
  return { heading, className: "name", cell };
}

function scoreColumns({ opponents, compare }: Bench): Column<Scored>[] {
  const highest = opponents.reduce((most, { interval, old_score }) => Math.max(most, interval[1], old_score ?? 0), 1);
  const tick = 10 ** Math.floor(Math.log10(highest));
  const top = Math.ceil(highest / tick) * tick;
  const plot = ({ score, interval, old_score }: Scored): HTMLElement =>
    picture(
      "scale",
      `Likely ${range(interval)}${old_score === null ? "" : `; the baseline scores ${tenths(old_score)}`}`,
      mark("ticks", { size: tick / top }),
      mark("whisker", { at: interval[0] / top, size: (interval[1] - interval[0]) / top }),
      old_score === null ? "" : mark("ring", { at: old_score / top }),
      mark("dot", { at: score / top }),
    );
  const axis = html("span", "axis", html("span", "", "0"), html("span", "", String(top)));
  const change = ({ score, old_score }: Scored): string => (old_score === null ? "" : signed(score - old_score));
  return [
    { heading: axis, className: "plot", cell: plot },
    { heading: "Score", className: "number", cell: ({ score }) => tenths(score) },
    ...(compare ? [{ heading: "Change", className: "number change", cell: change }] : []),
    { heading: "Rounds", className: "record", cell: (row) => outcomeBar(row.percentages ?? row) },
  ];
}
