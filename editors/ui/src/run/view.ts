// The view of a run: the core, court or board. It keeps the last state it was shown, and draws at most once a frame.

import type { History } from "../../../core/src/protocol";
import { html, svg, withAttributes } from "../dom";
import { latestOnly } from "../latest-only";
import { drawBoard } from "./board";
import { drawChart } from "./chart";
import { Controls } from "./controls";
import { CorePicture } from "./core";
import { CourtPicture } from "./court";
import { Forecast } from "./forecast";
import type { Ask, RunHost, Shown } from "./host";
import { Inspector } from "./inspector";
import { keyItems, warriorItems } from "./legend";
import { Palette } from "./palette";
import { Story } from "./story";

export interface RunView {
  show(shown: Shown): void;
  /** As its own button does, at the speed that is chosen. */
  togglePlaying(): void;
  /** Goes to that button. */
  focus(): void;
  /** Call it when the theme has changed, since a canvas keeps its colours. */
  restyle(): void;
  dispose(): void;
}

/** The view fills the element, which must have a height of its own. */
export function mount(element: HTMLElement, host: RunHost): RunView {
  const ask: Ask = (command, args) =>
    host.request(command, args).catch((error: unknown) => {
      if (shown?.live && error instanceof Error) message.textContent = error.message;
      return undefined;
    });

  const title = html("h1", "title", "Start debugging to see the core, court or board.");
  const warriors = html("ul", "warriors only-core");
  const controls = new Controls(host, ask, redraw);
  const chart = withAttributes(html("canvas", "chart only-core"), {
    role: "img",
    "aria-label": "Process counts over the round",
  });
  const key = html("ul", "key only-core");
  const core = new CorePicture();
  const court = new CourtPicture();
  const board = svg("svg", { class: "board only-board", role: "img" });
  const stage = html("div", "stage", core.canvas, court.root, board);
  const inspector = new Inspector(core.canvas, host, ask, redraw);
  const story = new Story(ask);
  const forecast = new Forecast(host);
  const message = html("span", "message");
  // The button comes first, so that no length of message can push it out of sight.
  const notice = withAttributes(html("p", "notice", controls.why, message), { role: "status" });
  const account = html("div", "account", notice, forecast.line, story.list);
  const layout = html(
    "div",
    "layout",
    title,
    warriors,
    // At the top, where no notification covers them.
    controls.bar,
    html("div", "timeline", chart, controls.scrubber),
    key,
    html("div", "scene", stage, account),
    inspector.tooltip,
  );
  const root = html("div", "corelab-view corelab-run", layout);

  let shown: Shown | undefined;
  let history: History | undefined;
  let palette: Palette | undefined;
  let isFrameRequested = false;

  const loadHistory = latestOnly(async (future: string) => {
    // A short run can be over, and its adapter gone, before it is asked.
    const loaded = await host.request("corelab/history", {}).catch(() => undefined);
    if (future === futureOf(shown)) history = loaded;
    redraw();
  });

  function redraw(): void {
    if (isFrameRequested) return;
    isFrameRequested = true;
    requestAnimationFrame(() => {
      isFrameRequested = false;
      if (shown && root.isConnected) draw(shown);
    });
  }

  function draw({ view: present, live, story: points }: Shown): void {
    const view = controls.preview ?? present;
    layout.dataset.kind = view.kind;
    title.textContent = title.title = view.title;
    message.textContent = view.message;
    controls.draw(view, live, history);
    story.draw(live ? points : [], view.step);
    if (view.kind !== "core") inspector.follow(undefined);
    switch (view.kind) {
      case "core": {
        if (!palette) key.replaceChildren(...keyItems((palette = new Palette(root))));
        warriors.replaceChildren(...warriorItems(view.threads, palette));
        drawChart(chart, history, view.step, palette);
        const grid = core.draw(view, palette, inspector.address);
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

  const sizes = new ResizeObserver(redraw);
  sizes.observe(stage);
  // The forecast comes later than the story, and pushes it down.
  const pushes = new ResizeObserver(story.reveal.bind(story));
  pushes.observe(forecast.line);
  element.append(root);

  return {
    show(next) {
      const isNewFuture = futureOf(next) !== futureOf(shown);
      shown = next;
      if (isNewFuture) {
        history = undefined;
        if (next.live) loadHistory(futureOf(next));
      }
      controls.follow(next);
      forecast.follow(next);
      redraw();
    },
    togglePlaying: () => void controls.togglePlaying(),
    focus: controls.play.focus.bind(controls.play),
    restyle() {
      palette = undefined;
      redraw();
    },
    dispose() {
      sizes.disconnect();
      pushes.disconnect();
      root.remove();
    },
  };
}

function futureOf(state: Shown | undefined): string {
  return `${state?.session ?? ""}/${state?.view.future ?? ""}`;
}
