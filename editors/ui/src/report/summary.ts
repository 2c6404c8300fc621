import type { Bench, Report } from "../../../core/src/protocol";
import { html } from "../dom";
import { certainty, counted, outcomeShares, percent, signed, tenths } from "../wording";
import type { Buttons } from "./buttons";
import type { ScoreCommand } from "./host";
import { key, outcomeBar } from "./parts";

export function drawSummary({ title, bench }: Report): HTMLElement {
  const { strategies, score, interval, opponents, hill, rounds, percentages } = bench;
  const played = bench.every_placement ? `all ${counted(rounds, "placement")}` : counted(rounds, "round");
  const basis = `${counted(opponents.length, "opponent")} on hill ${hill}, ${played} each`;
  return html(
    "header",
    "",
    html("h1", "", title),
    html("p", "note", strategies.length > 0 ? `Plays as ${strategies.join(", ")} · ${basis}` : basis),
    html("div", "figures", figure("", tenths(score), `Score, ${certainty(interval)}`), change(bench)),
    outcomeBar(percentages),
    key(outcomeShares(percentages).map(([outcome, share]) => [outcome, `${percent(share)} ${outcome}`])),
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

function change({ compare }: Bench): HTMLElement | string {
  if (!compare) return "";
  const { score, difference, interval, significant } = compare;
  const since = `From the baseline's ${tenths(score)}`;
  return significant
    ? figure(difference > 0 ? "gain" : "drop", signed(difference), `${since}, ${certainty(interval, signed)}`)
    : figure("", signed(difference), difference === 0 ? since : `${since}: it may be luck`);
}

function figure(className: string, value: string, caption: string): HTMLElement {
  return html("p", "", html("strong", className, value), html("span", "note", caption));
}
