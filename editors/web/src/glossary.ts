// The glossary in the Help, and behind the terms of a hover.

import type { Operations } from "../../core/src/protocol";
import { Glossary } from "../../ui/src/glossary";
import { byId } from "./page";
import type { Server } from "./server";

export function offerGlossary(server: Server): void {
  let asked: Promise<Glossary> | undefined;
  const glossary = (): Promise<Glossary> =>
    (asked ??= server
      .request<Operations["corelab/glossary"][1]>("corelab/glossary", {})
      .then(({ terms }) => new Glossary(terms)));

  const details = byId("glossary", HTMLDetailsElement);
  details.ontoggle = async () => {
    const { element } = (await glossary()).list();
    details.querySelector("dl")?.replaceWith(element);
  };

  const termOf = ({ target }: Event): Element | null =>
    target instanceof Element ? target.closest(".cm-lsp-documentation dfn") : null;
  // A hover that a key has opened closes when the editor loses the focus.
  document.addEventListener("mousedown", (event) => {
    if (termOf(event)) event.preventDefault();
  });
  document.addEventListener("click", (event) => {
    const term = termOf(event);
    if (!term) return;
    void glossary().then((all) => {
      all.show(term.textContent, term);
    });
  });
}

/** A hover keeps no links, so those to the glossary become elements that need no attribute. */
export function markTerms(html: string): string {
  return html.replace(/<a href="command:corelab\.showGlossary\?[^>]*>([^<]*)<\/a>/g, "<dfn>$1</dfn>");
}
