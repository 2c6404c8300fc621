// What several sections of a report are built from.

import type { Percentages } from "../../../core/src/protocol";
import { html } from "../dom";
import { outcomeShares, outcomesInWords } from "../wording";

export type Content = Node | string;

export interface Column<Row> {
  heading: Content;
  className: string;
  cell: (row: Row) => Content | Content[];
}

export function section(
  className: string,
  heading: string,
  note: string | Content[],
  ...content: Content[]
): HTMLElement {
  const remark = note.length > 0 ? html("p", "note", ...[note].flat()) : "";
  return html("section", className, html("h2", "", heading), remark, ...content);
}

/** The first column names the rows. */
export function table<Row>(columns: Column<Row>[], rows: Row[]): HTMLElement {
  const cells = (row: Row): HTMLElement[] =>
    columns.map(({ className, cell }, index) => html(index === 0 ? "th" : "td", className, ...[cell(row)].flat()));
  const head = html("tr", "", ...columns.map(({ className, heading }) => html("th", className, heading)));
  const body = html("tbody", "");
  for (const row of rows) body.append(html("tr", "", ...cells(row)));
  return html("table", "", html("thead", "", head), body);
}

/** An element whose style sheet places it by these shares, each from 0 to 1. */
export function mark(className: string, shares: Record<string, number>, ...content: Content[]): HTMLElement {
  const element = html("span", className, ...content);
  for (const [name, share] of Object.entries(shares)) element.style.setProperty(`--${name}`, String(share));
  return element;
}

export function picture(className: string, description: string, ...marks: Content[]): HTMLElement {
  const element = html("span", className, ...marks);
  element.role = "img";
  element.title = element.ariaLabel = description;
  return element;
}

export function outcomeBar(outcomes: Percentages, description = outcomesInWords(outcomes)): HTMLElement {
  const parts = outcomeShares(outcomes).filter(([, share]) => share > 0);
  return picture("outcomes", description, ...parts.map(([name, share]) => mark(name, { size: share / 100 })));
}

export function key(entries: [className: string, text: Content][]): HTMLElement {
  return html("ul", "key", ...entries.map(([name, text]) => html("li", "", html("span", `swatch ${name}`), text)));
}
