import type { History, Shown, View } from "../src/protocol";
import { byId, grouped } from "./dom";
import { request, send } from "./host";
import { latestOnly } from "./latest-only";

/** In steps a second. */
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

  private readonly play = byId("play", HTMLButtonElement);
  private readonly rewind = byId("rewind", HTMLButtonElement);
  private readonly back = byId("back", HTMLButtonElement);
  private readonly forward = byId("forward", HTMLButtonElement);
  private readonly why = byId("why", HTMLButtonElement);
  private readonly speed = byId("speed", HTMLSelectElement);
  private readonly scrubber = byId("scrubber", HTMLInputElement);
  private readonly position = byId("position", HTMLOutputElement);

  constructor(redraw: () => void) {
    const seek = (step: number): Promise<unknown> => {
      this.destination = undefined;
      return request("corelab/seek", { step });
    };
    this.play.onclick = () => this.togglePlaying();
    this.rewind.onclick = () => seek(0);
    this.back.onclick = () => this.stepBy(-1);
    this.forward.onclick = () => this.stepBy(1);
    this.why.onclick = () => request("corelab/why", { threadId: firstDead(this.shown?.view) ?? 1 });
    this.speed.onchange = async () => {
      send({ type: "speed", speed: Number(this.speed.value) });
      if (this.shown?.live && this.shown.view.running) await this.startPlaying();
    };

    const showPreview = latestOnly(async (step: number) => {
      const view = await request("corelab/view", { step });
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
    if (shown.view.kind !== this.shown?.view.kind || usual !== speedsFor(this.shown.view).usual) {
      const chosen = shown.speed ?? usual;
      const option = (speed: number): HTMLOptionElement =>
        new Option(`${grouped(speed)} ${speed === 1 ? "step" : "steps"}/s`, String(speed), false, speed === chosen);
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
    this.position.value = `step ${grouped(view.step)}${history ? ` of ${grouped(length)}` : ""}`;
  }

  /** A quick click counts from where the one before it leads. */
  private async stepBy(steps: number): Promise<void> {
    const step = Math.max(0, (this.destination ?? this.shown?.view.step ?? 0) + steps);
    this.destination = step;
    await request("corelab/seek", { step });
  }

  private async togglePlaying(): Promise<void> {
    if (!this.shown?.live) send({ type: "replay" });
    else if (this.shown.view.running) await request("pause", { threadId: 1 });
    else await this.startPlaying();
  }

  private async startPlaying(): Promise<void> {
    await request("corelab/play", { speed: Number(this.speed.value) });
  }
}

/** A smaller core has shorter rounds. */
function speedsFor(view: View): { choices: number[]; usual: number } {
  if (view.kind !== "core") return PUZZLE_SPEEDS;
  return { choices: CORE_SPEEDS, usual: CORE_SPEEDS.findLast((speed) => speed <= view.core.size) ?? 10 };
}

function firstDead(view: View | undefined): number | undefined {
  return view?.kind === "core" ? view.threads.find((thread) => thread.processes === 0)?.id : undefined;
}
