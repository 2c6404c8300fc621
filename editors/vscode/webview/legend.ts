import type { Thread } from "../src/protocol";
import { byId, grouped, html } from "./dom";
import { css, type Palette, type Rgb, TOUCHES } from "./palette";

const warriors = byId("warriors", HTMLUListElement);
const key = byId("key", HTMLUListElement);

export function drawWarriors(threads: Thread[], palette: Palette): void {
  warriors.replaceChildren(
    ...threads.map(({ id, name, processes, cycle }) => {
      const count =
        processes === 0
          ? `✕ died at cycle ${grouped(cycle)}`
          : `${grouped(processes)} ${processes === 1 ? "process" : "processes"}`;
      return html("li", "", swatch(palette.warrior(id)), html("span", "name", name), html("span", "count", count));
    }),
  );
}

export function drawKey(palette: Palette): void {
  key.replaceChildren(
    ...TOUCHES.map((touch) => html("li", "", swatch(palette.cell(1, touch)), touch)),
    ...["process", "next", "watched"].map((mark) => html("li", "", html("span", `swatch ${mark}`), mark)),
  );
}

function swatch(colour: Rgb): HTMLElement {
  const element = html("span", "swatch");
  element.style.background = css(colour);
  return element;
}
