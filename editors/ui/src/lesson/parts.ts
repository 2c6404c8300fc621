import type { LessonBlock } from "../../../core/src/protocol";
import { html, withAttributes } from "../dom";
import type { Glossary } from "../glossary";

export function button(label: string, press: () => unknown, className = ""): HTMLButtonElement {
  const element = withAttributes(html("button", `action ${className}`, label), { type: "button" });
  element.onclick = () => void press();
  return element;
}

export function prose(blocks: LessonBlock[], glossary: Glossary): HTMLElement[] {
  return blocks.map((block) => {
    if ("code" in block) return html("pre", "", block.code);
    const stretch = (pieces: (typeof block.paragraph)[number], index: number): (Node | string)[] =>
      index % 2 === 0 ? glossary.prose(pieces) : [html("strong", "", ...glossary.prose(pieces))];
    return html("p", "", ...block.paragraph.flatMap(stretch));
  });
}
