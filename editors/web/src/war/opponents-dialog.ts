import { html } from "../../../ui/src/dom";
import type { Library } from "../library";
import { ask, byId } from "../page";
import { nameOf } from "../paths";

export interface Question {
  title: string;
  note: string;
  offered: string[];
  ticked: string[];
}

/** The paths that were ticked, or nothing if the dialog was dismissed. */
export async function pickOpponents(library: Library, question: Question): Promise<string[] | undefined> {
  const { title, note, offered, ticked } = question;
  byId("opponents-title", HTMLElement).textContent = title;
  byId("opponents-note", HTMLElement).textContent = note;
  const boxes = [...new Set([...offered, ...ticked])].map((path) =>
    Object.assign(document.createElement("input"), { type: "checkbox", value: path, checked: ticked.includes(path) }),
  );
  const row = (box: HTMLInputElement): HTMLElement => {
    const strategy = /^;strategy\s+(.*)/im.exec(library.text(box.value) ?? "")?.[1] ?? "";
    return html("label", "", box, html("strong", "", nameOf(box.value)), html("span", "quiet", strategy));
  };
  byId("opponent-list", HTMLElement).replaceChildren(...boxes.map(row));
  const answer = await ask(byId("opponents", HTMLDialogElement));
  return answer === "yes" ? boxes.filter((box) => box.checked).map((box) => box.value) : undefined;
}
