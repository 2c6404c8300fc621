import type { History, View } from "../../../core/src/protocol";
import { html, svg, withAttributes } from "../dom";
import { latestOnly } from "../latest-only";
import { counted, grouped } from "../wording";
import type { Ask, RunHost, Shown } from "./host";

/** In steps a second, as the debugger takes them. People read them in the view's own unit of time. */
const CORE_SPEEDS = [2, 10, 50, 250, 1000, 4000, 20_000, 100_000];
const PUZZLE_SPEEDS = { choices: [1, 2, 5, 20], usual: 2 };

/** Play, pause, steps, the speed and the scrubber. They only ask the debugger, and follow what it reports. */
export class Controls {
  /** What the scrubber points at while it is dragged, until the debugger arrives there. */
  preview: View | undefined;
  private shown: Shown | undefined;
  private isDragging = false;
  /** Where the step buttons have sent the debugger, until a picture shows that it has arrived. */
  private destination: number | undefined;
  private autoplayed: string | undefined;

  private readonly rewind = iconButton("rewind", "Go to the start", "M1 3h1.5v10H1zM9 3v10L3 8zM15 3v10L9 8z");
  private readonly back = iconButton("back", "One step back", "M10 3v10L3 8zM11.5 3H13v10h-1.5z");
  readonly play = iconButton("play", "Play", "M4 2v12l10-6z", "M3 2h4v12H3zM9 2h4v12H9z");
  private readonly forward = iconButton("forward", "One step forward", "M6 3v10l7-5zM3 3h1.5v10H3z");
  private readonly speed = withAttributes(html("select", "speed"), { "aria-label": "Speed" });
  private readonly position = html("output", "position");
  readonly bar = html("div", "controls", this.rewind, this.back, this.play, this.forward, this.speed, this.position);
  readonly scrubber = withAttributes(html("input", "scrubber"), { type: "range", max: 0, "aria-label": "Time" });
  readonly why = html("button", "why", "Go back to the cause");

  constructor(
    private readonly host: RunHost,
    private readonly ask: Ask,
    redraw: () => void,
  ) {
    const seek = (step: number): Promise<unknown> => {
      this.destination = undefined;
      return ask("corelab/seek", { step });
    };
    this.play.onclick = () => this.togglePlaying();
    this.rewind.onclick = () => seek(0);
    this.back.onclick = () => this.stepBy(-1);
    this.forward.onclick = () => this.stepBy(1);
    this.why.onclick = () => ask("corelab/why", { threadId: firstDead(this.shown?.view) ?? 1 });
    this.speed.onchange = async () => {
      host.rememberSpeed(Number(this.speed.value));
      if (this.shown?.live && this.shown.view.running) await this.startPlaying();
    };

    const showPreview = latestOnly(async (step: number) => {
      const view = await ask("corelab/view", { step });
      if (!view) return;
      if (this.isDragging) this.preview = view;
      redraw();
    });
    this.scrubber.oninput = () => {
      this.isDragging = true;
      showPreview(this.scrubber.valueAsNumber);
    };
    const release = (): void => {
      if (this.isDragging) void seek(this.scrubber.valueAsNumber);
      this.isDragging = false;
    };
    // A drag that ends where it began sends no `change`.
    this.scrubber.onchange = this.scrubber.onpointerup = release;
  }

  follow(shown: Shown): void {
    const { choices, usual } = speedsFor(shown.view);
    const { kind, threads, time } = shown.view;
    const before = this.shown?.view;
    if (kind !== before?.kind || usual !== speedsFor(before).usual || threads.length !== before.threads.length) {
      const chosen = shown.speed ?? usual;
      const option = (speed: number): HTMLOptionElement => {
        const pace = Number((speed / threads.length).toPrecision(3));
        return new Option(`${counted(pace, time.unit)}/s`, String(speed), false, speed === chosen);
      };
      this.speed.replaceChildren(...choices.map(option));
    }
    this.shown = shown;
    const { step, turn, running } = shown.view;
    const isBeyondEnd = turn === null && step < (this.destination ?? 0);
    if (step === this.destination || isBeyondEnd || running || !shown.live) this.destination = undefined;
    this.isDragging &&= shown.live;
    if (!this.isDragging) this.preview = undefined;
    if (shown.autoplay && shown.live && this.autoplayed !== shown.session) {
      this.autoplayed = shown.session;
      void this.startPlaying();
    }
  }

  draw(view: View, live: boolean, history: History | undefined): void {
    const isRunning = live && view.running;
    this.play.classList.toggle("running", isRunning);
    this.play.title = isRunning ? "Pause" : live && view.turn !== null ? "Play" : "Play again from the start";
    this.rewind.disabled = this.back.disabled = !live || view.step === 0;
    this.forward.disabled = !live || view.turn === null;
    this.why.hidden = !live || !view.message || firstDead(view) === undefined;

    const length = Math.max(history?.length ?? 0, view.step);
    this.scrubber.disabled = !live || !history;
    this.scrubber.max = String(length);
    if (!this.isDragging && !this.preview) this.scrubber.valueAsNumber = view.step;
    const end = history ? ` of ${grouped(history.duration)}` : "";
    // While it plays, the turn would only flicker.
    const turn = view.time.turn && !isRunning ? `, ${view.time.turn}` : "";
    this.position.value = this.position.title = this.scrubber.ariaValueText = view.time.text + end + turn;
  }

  /** A quick click counts from where the one before it leads. */
  private async stepBy(steps: number): Promise<void> {
    const step = Math.max(0, (this.destination ?? this.shown?.view.step ?? 0) + steps);
    this.destination = step;
    await this.ask("corelab/seek", { step });
  }

  async togglePlaying(): Promise<void> {
    if (!this.shown?.live) this.host.replay();
    else if (this.shown.view.running) await this.ask("pause", { threadId: 1 });
    else await this.startPlaying();
  }

  private async startPlaying(): Promise<void> {
    await this.ask("corelab/play", { speed: Number(this.speed.value) });
  }
}

function iconButton(className: string, title: string, ...paths: string[]): HTMLButtonElement {
  const icon = svg("svg", { viewBox: "0 0 16 16" }, ...paths.map((d) => svg("path", { d })));
  return withAttributes(html("button", className, icon), { title });
}

/** A smaller core has shorter rounds. */
function speedsFor(view: View): { choices: number[]; usual: number } {
  if (view.kind !== "core") return PUZZLE_SPEEDS;
  return { choices: CORE_SPEEDS, usual: CORE_SPEEDS.findLast((speed) => speed <= view.core.size) ?? 10 };
}

function firstDead(view: View | undefined): number | undefined {
  return view?.kind === "core" ? view.threads.find((thread) => thread.processes === 0)?.id : undefined;
}
