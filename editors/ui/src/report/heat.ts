// The source, with what became of each line beside it.

import type { Report } from "../../../core/src/protocol";
import { html } from "../dom";
import { counted, grouped, percent } from "../wording";
import type { Buttons } from "./buttons";
import { type Column, type Content, mark, section, table } from "./parts";

export function drawHeat({ source, profile, bench }: Report, buttons: Buttons): HTMLElement {
  const texts = source.split(/\r\n?|\n/);
  const runs = new Map(profile?.lines.map((line) => [line.line, line]));
  const hits = new Map(bench.first_hits.map((hit) => [hit.line, hit]));
  const mostRuns = Math.max(1, ...Array.from(runs.values(), ({ executed }) => executed));
  const mostHits = Math.max(1, ...bench.first_hits.map((hit) => hit.percent));

  const code = (line: number): HTMLElement => {
    const text = texts[line - 1] ?? "";
    const button = buttons.plain("", { type: "goTo", line }, runs.get(line)?.executed ? "line" : "line idle");
    button.append(html("span", "line-number", String(line)), html("span", "line-text", text));
    button.title = text.trim();
    return button;
  };
  const timesRun = (line: number): Content => {
    const executed = runs.get(line)?.executed;
    // On a logarithmic scale, so that a boot shows beside a loop.
    return executed ? mark("heat run", { size: Math.log1p(executed) / Math.log1p(mostRuns) }, grouped(executed)) : "";
  };
  const firstHits = (line: number): Content => {
    const hit = hits.get(line);
    if (!hit) return "";
    const share = percent(hit.percent);
    return mark("heat hit", { size: hit.percent / mostHits }, buttons.debugLoss(hit.example, share) || share);
  };
  const selfHit = (line: number): Content => {
    const hit = runs.get(line)?.self_hit;
    if (!hit?.telling) return "";
    const cycle = grouped(hit.cycle);
    const writer = hit.by_line === null ? "" : ` by line ${hit.by_line}`;
    const button = buttons.debug({ stopAt: hit.cycle - 1 }, cycle, `Debug the self-hit${writer} at cycle ${cycle}`);
    return mark("heat self-hit", { size: 0.8 }, button);
  };

  const columns: Column<number>[] = [
    { heading: "Line", className: "code", cell: code },
    { heading: "Runs", className: "number", cell: timesRun },
    { heading: "Hit first", className: "number", cell: firstHits },
    { heading: "Self-hit", className: "number", cell: selfHit },
  ];
  const listing = table(columns, spanned([...runs.keys(), ...hits.keys()]));
  moveByArrows([...listing.querySelectorAll<HTMLElement>(".line")]);
  const alone = profile
    ? `“Runs” is how often a line ran in ${counted(profile.cycles, "cycle")} with no opponent, and “[Self-hit]” is the [cycle] at which the warrior overwrote that line itself. `
    : "";
  return section(
    "listing",
    "Line by line",
    buttons.glossary.words(
      `${alone}“Hit first” is the share of the lost rounds in which the opponent hit that line first.`,
    ),
    listing,
  );
}

/** Every line from the first of these to the last, which leaves out the mail that a warrior may have come in. */
function spanned(lines: number[]): number[] {
  const first = Math.min(...lines);
  return Array.from({ length: Math.max(0, Math.max(...lines) - first + 1) }, (_, index) => first + index);
}

/** Tab stops at one line only, or it would take a hundred presses to pass the source. */
function moveByArrows(lines: HTMLElement[]): void {
  lines.forEach((line, index) => {
    const targets: Record<string, number> = {
      ArrowUp: index - 1,
      ArrowDown: index + 1,
      Home: 0,
      End: lines.length - 1,
    };
    line.tabIndex = index === 0 ? 0 : -1;
    line.onfocus = () => {
      for (const other of lines) other.tabIndex = other === line ? 0 : -1;
    };
    line.onkeydown = (event) => {
      const next = lines[targets[event.key] ?? -1];
      if (next) event.preventDefault();
      next?.focus();
    };
  });
}
