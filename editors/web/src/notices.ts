// Messages across the top of the page, one for each subject.

import { isFault } from "../../core/src/core";
import { html, withCode } from "../../ui/src/dom";
import { capitalised, withFullStop } from "../../ui/src/wording";
import { isAbort } from "./events";
import { button, byId } from "./page";
import { withoutFolders } from "./paths";

type Subject = "storage" | "link" | "backup" | "hill" | "fault" | "error";

const list = byId("notices", HTMLElement);
const shown = new Map<Subject, HTMLElement>();

export function notify(subject: Subject, text: string, ...actions: HTMLElement[]): void {
  dismiss(subject);
  const close = button("×", dismiss.bind(undefined, subject), "plain");
  close.ariaLabel = "Dismiss";
  const notice = html(
    "div",
    subject === "backup" || subject === "hill" ? "banner" : "banner warning",
    html("span", "", ...withCode(text)),
    ...actions,
    close,
  );
  shown.set(subject, notice);
  list.append(notice);
}

export function dismiss(subject: Subject): void {
  shown.get(subject)?.remove();
}

export function inWords(error: unknown): string {
  // The LSP client rejects with the server's error as it came, which is no `Error`.
  const hasMessage = typeof error === "object" && error !== null && "message" in error;
  const message = withoutFolders(String(hasMessage ? error.message : error));
  // A file's name keeps its case.
  return withFullStop(/^\S+\.\w/.test(message) ? message : capitalised(message));
}

export function reportFailures(): void {
  addEventListener("unhandledrejection", (event) => {
    if (isAbort(event.reason) || isFault(event.reason)) event.preventDefault();
    else notify("error", inWords(event.reason));
  });
}
