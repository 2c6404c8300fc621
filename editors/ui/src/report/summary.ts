import type { Bench, Report } from "../../../core/src/protocol";
import { html } from "../dom";
import type { Glossary } from "../glossary";
import { certainty, counted, outcomeShares, percent, signed, tenths } from "../wording";
import type { Buttons } from "./buttons";
import type { ScoreCommand } from "./host";
import { type Content, key, outcomeBar } from "./parts";

export function drawSummary({ title, bench }: Report, buttons: Buttons): HTMLElement {
  const { glossary } = buttons;
  const { strategies, score, interval, opponents, hill, rounds, percentages } = bench;
  const inBrackets = (phrase: string): string => phrase.replace(/\w+$/, "[$&]");
  const played = bench.every_placement ? `all ${counted(rounds, "placement")}` : counted(rounds, "round");
  const style = strategies.length > 0 ? `Plays as ${strategies.map(inBrackets).join(", ")} · ` : "";
  const basis = [
    ...glossary.words(`${style}${counted(opponents.length, "opponent")} on [hill] `),
    hill,
    ...glossary.words(`, ${inBrackets(played)} each`),
  ];
  const caption = glossary.words(`[Score], ${certainty(interval)}`);
  return html(
    "header",
    "",
    html("h1", "", title),
    html("p", "note", ...basis),
    html("div", "figures", figure("", tenths(score), caption), change(bench, glossary)),
    outcomeBar(percentages),
    key(outcomeShares(percentages).map(([outcome, share]) => [outcome, `${percent(share)} ${outcome}`])),
    html("p", "note meaning", ...buttons.explained(bench.scale)),
  );
}

export function drawCommands(bench: Bench | undefined, buttons: Buttons): HTMLElement {
  const commands: [ScoreCommand, string, isOffered: boolean][] = [
    ["compareWithBaseline", "Compare with the Baseline", bench !== undefined],
    ["resetBaseline", "Reset the Baseline", bench !== undefined],
    ["showHistory", "History…", true],
    ["debugLostRound", "Debug a Lost Round", bench?.opponents.some(({ losses }) => losses > 0) ?? false],
    ["chooseOpponents", "Choose Opponents…", true],
  ];
  const offered = commands.filter(([, , isOffered]) => isOffered);
  return html(
    "nav",
    "",
    buttons.plain("Improve This Warrior", { type: "advice", command: "corelab.improve", options: {} }, "take"),
    buttons.plain("What Each Line Is Worth", { type: "advice", command: "corelab.measureLines" }, ""),
    ...offered.map(([command, text]) => buttons.plain(text, { type: "command", command }, "")),
  );
}

function change({ compare }: Bench, glossary: Glossary): HTMLElement | string {
  if (!compare) return "";
  const { score, difference, interval, significant } = compare;
  const since = `From the [baseline]'s ${tenths(score)}`;
  return significant
    ? figure(
        difference > 0 ? "gain" : "drop",
        signed(difference),
        glossary.words(`${since}, ${certainty(interval, signed)}`),
      )
    : figure("", signed(difference), glossary.words(difference === 0 ? since : `${since}: it may be luck`));
}

function figure(className: string, value: string, caption: Content[]): HTMLElement {
  return html("p", "", html("strong", className, value), html("span", "note", ...caption));
}
