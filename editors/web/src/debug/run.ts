import type { DebugProtocol as Dap } from "@vscode/debugprotocol";

import type { Core } from "../../../core/src/core";
import type { Launch, StoryPoint, View } from "../../../core/src/protocol";
import type { Editors } from "../editor/editors";
import { Emitter, isAbort } from "../events";
import type { Library } from "../library";
import { inWords } from "../notices";
import { Adapter, type AdapterEvent, type AdapterRequests } from "./adapter";
import { Stops } from "./stops";

export type Start = Launch & { program: string };

export interface StartOptions {
  autoplay?: boolean;
  /** A text for the program that is sure to launch. If its own does not, this one's first picture is shown. */
  standIn?: string;
  /** It replaces a run that broke, so it is not replaced in its turn. */
  isRecovery?: boolean;
}

/** The one round or task that is on show, under the debugger. */
export class Run {
  readonly onStart = new Emitter();
  readonly onChange = new Emitter();
  readonly onStop = new Emitter<[stop: Dap.StoppedEvent["body"]]>();
  readonly onOutput = new Emitter<[text: string]>();
  /** Tells one start from the next. */
  session = 0;
  launch: Start | undefined;
  view: View | undefined;
  story: StoryPoint[] = [];
  /** Why the picture is not that of the code as it is now. */
  problem: string | undefined;
  isLive = false;
  options: StartOptions = {};
  private adapter: Adapter | undefined;
  private readonly stops: Stops;

  constructor(
    private readonly core: Core,
    editors: Editors,
    library: Library,
  ) {
    this.stops = new Stops(editors, library);
    editors.onBreakpoints.listen((path) => this.isLive && this.adapter && this.stops.sendDots(this.adapter, path));
  }

  async start(launch: Start, options: StartOptions = {}): Promise<void> {
    [this.launch, this.options, this.view, this.story] = [launch, options, undefined, []];
    this.session++;
    this.onStart.emit();
    try {
      await this.connect(launch);
      await this.sendAllBreakpoints();
      await this.request("configurationDone", {});
      [this.isLive, this.problem] = [true, undefined];
    } catch (error) {
      if (isAbort(error)) return;
      this.problem = inWords(error);
      const sources = { [launch.program]: options.standIn ?? "" };
      if (options.standIn) await this.connect({ ...launch, sources }).then(() => this.request("configurationDone", {}));
    }
    this.onChange.emit();
  }

  /** Leaves nothing on show. */
  stop(): void {
    this.adapter?.close();
    [this.adapter, this.launch, this.view, this.problem, this.isLive] = [
      undefined,
      undefined,
      undefined,
      undefined,
      false,
    ];
    this.onStart.emit();
    this.onChange.emit();
  }

  async restart(autoplay = false): Promise<void> {
    if (this.launch) await this.start(this.launch, { standIn: this.options.standIn, autoplay });
  }

  /** After an edit: the same round, to the same cycle. */
  async reload(): Promise<void> {
    if (!this.isLive) return this.restart();
    try {
      await this.request("corelab/reload", { keepFocus: true });
      // The adapter has forgotten what was set by hand, so a restart must too.
      delete this.launch?.set;
      this.problem = undefined;
    } catch (error) {
      if (isAbort(error)) return;
      this.problem = inWords(error);
    }
    this.onChange.emit();
    await this.sendAllBreakpoints();
  }

  request<C extends keyof AdapterRequests>(command: C, args: AdapterRequests[C][0]): Promise<AdapterRequests[C][1]> {
    return this.adapter?.request(command, args) ?? Promise.reject(new Error("nothing is running"));
  }

  /** The launch that shows the picture again. If that is not of the code as it is now, the launch that failed. */
  async moment(): Promise<Launch> {
    return this.isLive && !this.problem ? this.request("corelab/moment", {}) : { ...this.launch };
  }

  async why(threadId: number): Promise<void> {
    const { text, story } = await this.request("corelab/why", { threadId });
    this.story = story;
    this.onOutput.emit(text);
    this.onChange.emit();
  }

  private async connect(launch: Launch): Promise<void> {
    this.adapter?.close();
    this.isLive = false;
    this.adapter = new Adapter(this.core, this.hear.bind(this));
    await this.request("initialize", { adapterID: "corelab", takesOverBreakpoints: true });
    await this.request("launch", { ...launch, stopOnEntry: true });
  }

  private hear(message: AdapterEvent): void {
    switch (message.event) {
      case "corelab/view":
        if (message.body.future !== this.view?.future) this.story = [];
        this.view = message.body;
        if (this.isLive || this.problem) this.onChange.emit();
        break;
      case "corelab/breakpoints":
        this.stops.takeOver(message.body);
        break;
      case "breakpoint":
        if (message.body.reason === "removed") this.stops.remove(message.body.breakpoint.id);
        break;
      case "stopped":
        this.onStop.emit(message.body);
        break;
      case "output":
        // What a launch prints is the title of its picture.
        if (this.isLive) this.onOutput.emit(message.body.output);
        break;
      case "terminated":
        this.recover();
    }
  }

  /** The worker broke, or the console ran on past the end. */
  private recover(): void {
    const { launch, view, isLive, options } = this;
    this.isLive = false;
    if (isLive) this.adapter?.close();
    this.onChange.emit();
    if (!launch || !isLive || options.isRecovery) return;
    const moment = view?.kind === "core" && !launch.test && !launch.scan ? { stopAtStep: view.step } : {};
    void this.start({ ...launch, ...moment }, { standIn: options.standIn, isRecovery: true });
  }

  private async sendAllBreakpoints(): Promise<void> {
    const paths = new Set(this.view?.threads.map(({ path }) => path));
    if (this.adapter) await this.stops.sendAll(this.adapter, [...paths]);
  }
}
