import type { Thread } from "../../../core/src/protocol";
import { html } from "../dom";
import { grouped } from "../wording";
import { css, type Palette, type Rgb, TOUCHES } from "./palette";

export function warriorItems(threads: Thread[], palette: Palette): HTMLElement[] {
  return threads.map(({ id, name, processes, cycle }) => {
    const count =
      processes === 0
        ? `✕ died at cycle ${grouped(cycle)}`
        : `${grouped(processes)} ${processes === 1 ? "process" : "processes"}`;
    return html("li", "", swatch(palette.warrior(id)), html("span", "name", name), html("span", "count", count));
  });
}

export function keyItems(palette: Palette): HTMLElement[] {
  return [
    ...TOUCHES.map((touch) => html("li", "", swatch(palette.cell(1, touch)), touch)),
    ...["process", "next", "watched"].map((mark) => html("li", "", html("span", `swatch ${mark}`), mark)),
  ];
}

function swatch(colour: Rgb): HTMLElement {
  const element = html("span", "swatch");
  element.style.background = css(colour);
  return element;
}
