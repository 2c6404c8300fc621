// The game's terms. The server says which words they are, and pressing one shows its entry.

import type { ListedTerm, ProsePiece } from "../../core/src/protocol";
import { html, withAttributes, withCode } from "./dom";

type Content = Node | string;

/** In pixels, between an entry and its term or the window's edge. */
const GAP = 6;

export class Glossary {
  constructor(private readonly terms: ListedTerm[]) {}

  /** A word that shows its entry when pressed. It stays plain text if it is no form of a term. */
  term(text: string, name = text): Content {
    return this.find(name) ? link(text, this.show.bind(this, name)) : text;
  }

  /** A text that the server has cut at its terms. `plain` draws what lies between them. */
  prose(pieces: ProsePiece[], plain: (text: string) => Content[] = withCode): Content[] {
    return pieces.flatMap(({ text, term }) => (term === null ? plain(text) : [this.term(text, term)]));
  }

  /** A text of the client's own, with its terms in square brackets. It must hold no user's words. */
  words(text: string): Content[] {
    return text.split(/\[([^\]]+)\]/).map((part, index) => (index % 2 === 0 ? part : this.term(part)));
  }

  /** Opens an entry beside an element. Escape or a press elsewhere closes it. */
  show(name: string, beside: Element): void {
    const card = withAttributes(html("div", "corelab-entry"), { popover: "auto", role: "dialog", tabindex: -1 });
    const fill = (wanted: string): void => {
      const term = this.find(wanted);
      if (!term) return;
      card.ariaLabel = `Glossary: ${term.name}`;
      card.replaceChildren(html("strong", "", term.name), html("p", "", ...entryOf(term, fill)));
      place(card, anchor);
      card.focus({ preventScroll: true });
    };
    const [anchor, focused] = [beside.getBoundingClientRect(), document.activeElement];
    card.addEventListener("beforetoggle", ({ newState }) => {
      if (newState !== "closed") return;
      if (card.contains(document.activeElement) && focused instanceof HTMLElement)
        focused.focus({ preventScroll: true });
      setTimeout(card.remove.bind(card));
    });
    // All that is outside an open dialog is inert.
    (beside.closest("dialog") ?? document.body).appendChild(card).showPopover();
    fill(name);
  }

  /** Every entry, by the alphabet. `reveal` goes to one of them. */
  list(): { element: HTMLElement; reveal: (name: string) => void } {
    const items = new Map<ListedTerm | undefined, HTMLElement>();
    const reveal = (name: string): void => {
      const wanted = items.get(this.find(name));
      for (const item of items.values()) item.ariaCurrent = item === wanted ? "true" : null;
      wanted?.scrollIntoView({ block: "center" });
      wanted?.focus({ preventScroll: true });
    };
    for (const term of this.terms.toSorted((one, other) => one.name.localeCompare(other.name, "en"))) {
      const item = html("div", "", html("dt", "", term.name), html("dd", "", ...entryOf(term, reveal)));
      items.set(term, withAttributes(item, { tabindex: -1 }));
    }
    return { element: html("dl", "corelab-glossary", ...items.values()), reveal };
  }

  private find(word: string): ListedTerm | undefined {
    const wanted = word.toLowerCase();
    return this.terms.find(({ name, also }) => [name, ...also].some((form) => form.toLowerCase() === wanted));
  }
}

function entryOf({ entry }: ListedTerm, goTo: (name: string) => void): Content[] {
  return entry.flatMap(({ text, term }) => (term === null ? withCode(text) : [link(text, goTo.bind(null, term))]));
}

/** Not a button, which could not wrap with the sentence around it. */
function link(text: string, press: (element: Element) => void): HTMLElement {
  const element = withAttributes(html("span", "corelab-term", text), { role: "link", tabindex: 0 });
  element.onclick = () => {
    press(element);
  };
  element.onkeydown = ({ key }) => {
    if (key === "Enter") press(element);
  };
  return element;
}

/** Below the term if there is room, and otherwise above it. */
function place(card: HTMLElement, { left, top, bottom }: DOMRect): void {
  const { offsetWidth: width, offsetHeight: height } = card;
  const { clientWidth } = document.documentElement;
  const fitsBelow = bottom + height + 2 * GAP <= innerHeight;
  card.style.left = `${Math.max(GAP, Math.min(left, clientWidth - width - GAP))}px`;
  card.style.top = `${Math.max(GAP, fitsBelow ? bottom + GAP : top - height - GAP)}px`;
}
