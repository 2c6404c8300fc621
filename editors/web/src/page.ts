// Small parts that the whole page is built from. Users' text reaches it only as text.

import { html } from "../../ui/src/dom";
import { Emitter } from "./events";

export type Pane = "code" | "battle" | "score";

export const onPane = new Emitter<[pane: Pane]>();
const paneButtons = [...document.querySelectorAll<HTMLElement>("#panes button")];
for (const tab of paneButtons) {
  tab.onclick = () => {
    showPane(tab.dataset.pane as Pane);
  };
}

export function byId<T extends Element>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return found;
}

/** A wide window always has the code beside the other two. */
export function showPane(pane: Pane): void {
  const isAlwaysShown = pane === "code" && !byId("code-tab", HTMLElement).checkVisibility();
  if (isAlwaysShown) return;
  document.body.dataset.pane = pane;
  for (const tab of paneButtons) tab.ariaPressed = String(tab.dataset.pane === pane);
  onPane.emit(pane);
}

export function button(content: (Node | string)[] | string, press: () => unknown, className = ""): HTMLElement {
  const element = html("button", className, ...[content].flat());
  element.setAttribute("type", "button");
  element.onclick = () => void press();
  return element;
}

export function onPress(id: string, press: () => unknown): HTMLButtonElement {
  const element = byId(id, HTMLButtonElement);
  element.onclick = () => void press();
  return element;
}

/** Fills a list of buttons anew, and keeps the focus at its place in it. */
export function refill(list: HTMLElement, children: HTMLElement[]): void {
  const focused = [...list.querySelectorAll("button")].findIndex((it) => it === document.activeElement);
  list.replaceChildren(...children);
  list.querySelectorAll("button")[focused]?.focus();
}

/** Nothing, if there are no options. */
export function optionGroup(label: string, options: HTMLOptionElement[]): HTMLElement[] {
  const group = html("optgroup", "", ...options);
  group.setAttribute("label", label);
  return options.length > 0 ? [group] : [];
}

/** Shows a dialog, and gives the value of the button that closed it. */
export function ask(dialog: HTMLDialogElement): Promise<string> {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      resolve(dialog.returnValue);
    };
  });
}
