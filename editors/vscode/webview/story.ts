import type { StoryPoint } from "../src/protocol";
import { byId, html } from "./dom";
import { request } from "./host";

const list = byId("story", HTMLOListElement);
let drawn = "";

/** The turning points of a round, each a way to its step. */
export function drawStory(story: StoryPoint[], step: number): void {
  // A button that was replaced would lose the focus, or half of a click.
  const key = JSON.stringify(story);
  if (key !== drawn) list.replaceChildren(...story.map(line));
  drawn = key;
  list.hidden = story.length === 0;
  list.querySelectorAll("button").forEach((button, index) => {
    button.ariaCurrent = story[index]?.step === step ? "step" : null;
  });
}

function line({ text }: StoryPoint, index: number): HTMLElement {
  const button = html("button", "link", `${index + 1}. ${text}`);
  button.title = text;
  // Unlike a seek, this shows the warrior that did it.
  button.onclick = () => request("evaluate", { expression: `:why ${index + 1}`, context: "repl" });
  return html("li", "", button);
}
