// The view of the core, court or board. It keeps the last state that it was sent, and draws at most once a frame.

import type { History, Shown } from "../src/protocol";
import { drawBoard } from "./board";
import { drawChart } from "./chart";
import { Controls } from "./controls";
import { drawCore } from "./core";
import { CourtPicture } from "./court";
import { byId } from "./dom";
import { listen, request } from "./host";
import { Inspector } from "./inspector";
import { latestOnly } from "./latest-only";
import { drawKey, drawWarriors } from "./legend";
import { Palette } from "./palette";
import { drawStory } from "./story";

const title = byId("title", HTMLHeadingElement);
const message = byId("message", HTMLSpanElement);
const core = byId("core", HTMLCanvasElement);
const chart = byId("chart", HTMLCanvasElement);
const board = byId("board", SVGSVGElement);
const court = new CourtPicture(byId("court", SVGSVGElement));
const controls = new Controls(redraw);
const inspector = new Inspector(core, redraw);

let shown: Shown | undefined;
let history: History | undefined;
let palette: Palette | undefined;
let isFrameRequested = false;

const futureOf = (state: Shown | undefined): string => `${state?.session ?? ""}/${state?.view.future ?? ""}`;

const loadHistory = latestOnly(async (future: string) => {
  // A short run can be over, and its adapter gone, before it is asked.
  const loaded = await request("corelab/history", {}).catch(() => undefined);
  if (future === futureOf(shown)) history = loaded;
  redraw();
});

function redraw(): void {
  if (isFrameRequested) return;
  isFrameRequested = true;
  requestAnimationFrame(() => {
    isFrameRequested = false;
    if (shown) draw(shown);
  });
}

function draw({ view: present, live, story }: Shown): void {
  const view = controls.preview ?? present;
  document.body.dataset.kind = view.kind;
  title.textContent = title.title = view.title;
  message.textContent = view.message;
  drawStory(live ? story : [], view.step);
  controls.draw(view, live, history);
  switch (view.kind) {
    case "core": {
      if (!palette) drawKey((palette = new Palette()));
      drawWarriors(view.threads, palette);
      drawChart(chart, history, view.step, palette);
      const grid = drawCore(core, view, palette, inspector.address);
      inspector.follow(live && !controls.preview ? { view, grid } : undefined);
      break;
    }
    case "court":
      court.draw(view.court);
      break;
    case "board":
      drawBoard(board, view.board);
  }
}

listen((next) => {
  const isNewFuture = futureOf(next) !== futureOf(shown);
  shown = next;
  if (isNewFuture) {
    history = undefined;
    if (next.live) loadHistory(futureOf(next));
  }
  controls.follow(next);
  redraw();
});

new ResizeObserver(redraw).observe(byId("stage", HTMLElement));

// VS Code applies a theme by setting variables on the root element.
new MutationObserver(() => {
  palette = undefined;
  redraw();
}).observe(document.documentElement, { attributeFilter: ["style"] });

addEventListener("unhandledrejection", ({ reason }) => {
  if (shown?.live && reason instanceof Error) message.textContent = reason.message;
});
