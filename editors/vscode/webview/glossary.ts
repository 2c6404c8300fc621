// The list of the game's terms, with the extension as its host.

import { html } from "../../ui/src/dom";
import { Glossary } from "../../ui/src/glossary";
import type { ToGlossaryPage } from "../src/webview-messages";

addEventListener("message", ({ data: { terms, name } }: MessageEvent<ToGlossaryPage>) => {
  const { element, reveal } = new Glossary(terms).list();
  document.body.replaceChildren(html("main", "glossary-page", html("h1", "", "The terms of Core War"), element));
  if (name !== undefined) reveal(name);
});

acquireVsCodeApi().postMessage({ type: "ready" });
