// A lesson, with the extension as its host.

import { html } from "../../ui/src/dom";
import { LessonView } from "../../ui/src/lesson/view";
import type { FromLessonPage, ToLessonPage } from "../src/webview-messages";

const vscode = acquireVsCodeApi();
const post = (message: FromLessonPage): void => {
  vscode.postMessage(message);
};
const waiting = new Map<number, (body: unknown, error?: string) => void>();
let lastId = 0;

const [lesson, picture] = [html("div", ""), html("div", "")];
document.body.append(html("main", "lesson-page", lesson, picture));
const view = new LessonView(lesson, picture, {
  ask: (name, parameters) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, (body, error) => {
        if (error === undefined) resolve(body as never);
        else reject(new Error(error));
      });
      post({ type: "request", id: lastId, name, parameters });
    }),
  open: (name) => {
    post({ type: "open", name });
  },
  write: (text, isWhole) => {
    post({ type: "write", text, isWhole });
  },
  debug: (goal) => {
    post({ type: "debug", goal });
  },
  keep: (text) => {
    post({ type: "keep", text });
  },
});

addEventListener("message", ({ data }: MessageEvent<ToLessonPage>) => {
  if (data.type === "open") view.open(data.name);
  if (data.type === "edited") view.markOld();
  if (data.type === "settled") view.refresh();
  if (data.type !== "response") return;
  waiting.get(data.id)?.(data.body, data.error);
  waiting.delete(data.id);
});

post({ type: "ready" });
