import type { StoryPoint } from "../../../core/src/protocol";
import { html, withAttributes } from "../dom";
import type { Ask } from "./host";

/** The turning points of a round, each a way to its step. */
export class Story {
  readonly list = withAttributes(html("ol", "story"), { "aria-label": "How it came to that" });
  private drawn = "";

  constructor(private readonly ask: Ask) {}

  draw(story: StoryPoint[], step: number): void {
    // A button that was replaced would lose the focus, or half of a click.
    const key = JSON.stringify(story);
    const isNew = key !== this.drawn;
    if (isNew) this.list.replaceChildren(...story.map(this.line.bind(this)));
    this.drawn = key;
    this.list.hidden = story.length === 0;
    this.list.querySelectorAll("button").forEach((button, index) => {
      button.ariaCurrent = story[index]?.step === step ? "step" : null;
    });
    if (isNew) this.reveal();
  }

  /** A small view has no room for all of the story, so it scrolls to the point that the picture shows. */
  reveal(): void {
    this.list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  private line({ text }: StoryPoint, index: number): HTMLElement {
    const [, lead = "", rest = ""] = /^([^,:]*)(.*)$/s.exec(text) ?? [];
    const button = html("button", "", html("span", "lead", `${index + 1}. ${lead}`), rest);
    // Unlike a seek, this shows the warrior that did it.
    button.onclick = () => this.ask("evaluate", { expression: `:why ${index + 1}`, context: "repl" });
    return html("li", "", button);
  }
}
