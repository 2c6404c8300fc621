// A core whose cells can be read, with the controls that move it through time.

import type { Launch, PicturedCell, ReadableCore } from "../../../core/src/protocol";
import { contextOf, html, withAttributes, withCode } from "../dom";
import { latestOnly } from "../latest-only";
import { warriorColour } from "../run/palette";
import { grouped, messageOf } from "../wording";
import type { LessonHost } from "./host";
import { button } from "./parts";

/** Playing starts slowly enough to read, and then gathers pace. */
const [FIRST_FRAME_MS, SHORTEST_FRAME_MS, SLOW_FRAMES, GROWTH] = [450, 60, 40, 1.06];
const OVERVIEW_COLUMNS = 250;
/** With more cells, there is no room to give the labels a column. */
const MOST_IN_COLUMNS = 40;

export class CorePicture {
  private launch: Launch | undefined;
  private shown: ReadableCore | undefined;
  /** The one that was last asked for. Null is the moment at which the launch opens. */
  private cycle: number | null = 0;
  /** While it plays: how many frames it has shown. */
  private frames: number | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private turn = 0;
  private readonly fetch = latestOnly<true>(this.fetchNow.bind(this)).bind(undefined, true);
  private readonly player = button("Play", this.togglePlaying.bind(this), "play");
  private readonly slider = withAttributes(html("input", ""), { type: "range", min: 0, "aria-label": "Cycle" });
  private readonly clock = html("span", "clock");
  private readonly company = html("span", "company");
  private readonly story = html("div", "story");
  private readonly cells = withAttributes(html("ol", "cells"), { "aria-label": "The cells of the core", tabindex: 0 });
  private readonly overview = withAttributes(html("canvas", "overview"), { "aria-label": "The whole core" });

  constructor(
    readonly element: HTMLElement,
    private readonly ask: LessonHost["ask"],
    private readonly onShow: (launch: Launch, cycle: number) => void,
  ) {
    const move = (label: string, title: string, to: () => number): HTMLElement =>
      withAttributes(
        button(label, () => {
          this.goTo(to());
        }),
        { title },
      );
    this.slider.oninput = () => {
      this.goTo(this.slider.valueAsNumber);
    };
    const controls = [
      move("Rewind", "Go to the start", () => 0),
      move("◂ Back", "Go back one cycle", () => this.now - 1),
      move("Step ▸", "Run one cycle", () => this.now + 1),
    ];
    element.classList.add("corelab-view", "corelab-picture");
    const bar = html("div", "bar", ...controls, this.player, this.slider, this.company, this.clock);
    this.overview.hidden = true;
    element.replaceChildren(bar, this.story, html("div", "memory", this.overview, this.cells));
  }

  private get now(): number {
    return Math.min(this.cycle ?? this.shown?.cycle ?? 0, this.shown?.lastCycle ?? Infinity);
  }

  /** With no cycle, it stays at the present one. */
  show(launch: Launch, cycle: number | null = this.now): void {
    this.pause();
    [this.launch, this.cycle] = [launch, cycle];
    this.turn++;
    this.fetch();
  }

  /** The picture is no longer that of the code. */
  fade(): void {
    this.pause();
    this.launch = undefined;
    this.turn++;
    this.element.classList.add("old");
  }

  goTo(cycle: number): void {
    this.pause();
    this.cycle = Math.max(0, cycle);
    this.fetch();
  }

  togglePlaying(): void {
    if (this.frames !== undefined || !this.launch) {
      this.pause();
      return;
    }
    [this.frames, this.player.textContent] = [0, "Pause"];
    this.cycle = this.now === this.shown?.lastCycle ? 0 : this.now + 1;
    this.fetch();
  }

  private pause(): void {
    clearTimeout(this.timer);
    [this.frames, this.player.textContent] = [undefined, "Play"];
  }

  private async fetchNow(): Promise<void> {
    const { launch, cycle, turn } = this;
    if (!launch) return;
    try {
      const picture = await this.ask("corelab/lessonPicture", { launch, cycle: cycle ?? undefined });
      if (turn !== this.turn) return;
      this.draw(picture);
      this.onShow(launch, picture.cycle);
      this.playOn(picture);
    } catch (error) {
      if (turn === this.turn) this.story.replaceChildren(html("p", "problem", messageOf(error)));
    }
  }

  private playOn({ cycle, lastCycle }: ReadableCore): void {
    if (this.frames === undefined) return;
    if (cycle === lastCycle) {
      this.pause();
      return;
    }
    const frames = this.frames++;
    const next = (): void => {
      this.cycle = cycle + Math.ceil(GROWTH ** Math.max(0, frames - SLOW_FRAMES));
      this.fetch();
    };
    clearTimeout(this.timer);
    this.timer = setTimeout(next, Math.max(SHORTEST_FRAME_MS, FIRST_FRAME_MS / GROWTH ** frames));
  }

  private draw(picture: ReadableCore): void {
    const { cycle, lastCycle, warriors, cells, ending } = (this.shown = picture);
    this.element.classList.remove("old");
    Object.assign(this.slider, { max: lastCycle, value: this.now });
    this.clock.textContent = `Cycle ${grouped(cycle)} of ${grouped(lastCycle)}`;
    this.company.textContent = warriors[1] ? `Against ${warriors[1].name}` : "";
    const lines = warriors.flatMap(({ name, processes, next }, index) => {
      const crowd = processes > 1 ? ` (${grouped(processes)} processes)` : "";
      return next ? [html("p", "", "Next, ", tinted(html("strong", "", name), index), `${crowd} ${next}.`)] : [];
    });
    this.story.replaceChildren(...lines, ...(ending ? [html("p", "ending", ...withCode(ending))] : []));
    const widest = (part: (cell: PicturedCell) => string): string =>
      `${Math.max(...cells.map((cell) => part(cell).length))}ch`;
    this.cells.style.setProperty(
      "--address",
      widest(({ address }) => grouped(address)),
    );
    this.cells.style.setProperty(
      "--label",
      widest(({ label }) => label ?? ""),
    );
    this.cells.style.setProperty("--text", picture.overview ? "24ch" : "18ch");
    this.cells.classList.toggle("crowded", cells.length > MOST_IN_COLUMNS);
    this.story.classList.toggle("duel", warriors.length > 1);
    this.cells.replaceChildren(...cells.map((cell) => row(cell, picture)));
    this.drawOverview(picture);
  }

  private drawOverview({ overview }: ReadableCore): void {
    const canvas = this.overview;
    canvas.hidden = overview === null;
    if (overview === null) return;
    Object.assign(canvas, { width: OVERVIEW_COLUMNS, height: Math.ceil(overview.length / OVERVIEW_COLUMNS) });
    const context = contextOf(canvas);
    for (const user of new Set(overview.replaceAll("0", ""))) {
      // A canvas knows no custom properties.
      canvas.style.color = warriorColour(Number(user));
      context.fillStyle = getComputedStyle(canvas).color;
      for (const { index } of overview.matchAll(RegExp(user, "g"))) {
        context.fillRect(index % OVERVIEW_COLUMNS, Math.floor(index / OVERVIEW_COLUMNS), 1, 1);
      }
    }
  }
}

function row(cell: PicturedCell, { warriors }: ReadableCore): HTMLElement {
  const { address, label, text, isEmpty, owner, runsNext, waiting, hasChanged } = cell;
  const runner = runsNext ?? waiting;
  const arrow = html("span", "arrow", runsNext !== null ? "▶" : waiting !== null ? "▷" : "");
  const classes = [isEmpty && "empty", owner !== null && "owned", runsNext !== null && "next", hasChanged && "changed"];
  const parts = [html("span", "address", grouped(address)), html("span", "label", label ?? ""), html("span", "", text)];
  const element = html("li", classes.filter(Boolean).join(" "), tinted(arrow, runner ?? 0), ...parts);
  const name = warriors[runner ?? owner ?? -1]?.name;
  const role = runsNext !== null ? "runs this next" : waiting !== null ? "has a process waiting here" : "put this here";
  element.title = name === undefined ? text : `${text}: ${name} ${role}`;
  return tinted(element, owner ?? runner ?? 0);
}

function tinted(element: HTMLElement, warrior: number): HTMLElement {
  element.style.setProperty("--hue", warriorColour(warrior + 1));
  return element;
}
