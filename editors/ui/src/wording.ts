import type { Percentages } from "../../core/src/protocol";

const numbers = new Intl.NumberFormat("en");

export function grouped(count: number): string {
  return numbers.format(count);
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** As the lens and the command line write it: of two tenths that are equally near, the even one. */
export function tenths(points: number): string {
  return (Math.abs(points) % 1 === 0.25 ? Math.trunc(points * 10) / 10 : points).toFixed(1);
}

export function signed(points: number): string {
  const size = tenths(Math.abs(points));
  return size === "0.0" ? size : `${points < 0 ? "−" : "+"}${size}`;
}

export function range([low, high]: [low: number, high: number], write = tenths): string {
  return `${write(low)} to ${write(high)}`;
}

export function certainty(interval: [low: number, high: number], write = tenths): string {
  return interval[0] === interval[1] ? "exact" : `likely ${range(interval, write)}`;
}

/** Something rare is not nothing. A half goes to the even number, as in the server's sentences. */
export function percent(share: number): string {
  return share > 0 && share < 0.5 ? "<1%" : `${(share % 2 === 0.5 ? share - 0.5 : share).toFixed(0)}%`;
}

export function outcomeShares({ wins, ties, losses }: Percentages): [outcome: string, percent: number][] {
  const rounds = Math.max(1, Math.round(wins + ties + losses));
  return Object.entries({ won: wins, tied: ties, lost: losses }).map(([name, count]) => [name, (100 * count) / rounds]);
}

export function outcomesInWords(outcomes: Percentages): string {
  return outcomeShares(outcomes)
    .map(([outcome, share]) => `${percent(share)} ${outcome}`)
    .join(", ");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function withFullStop(text: string): string {
  return text.replace(/[^.]$/, "$&.");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
