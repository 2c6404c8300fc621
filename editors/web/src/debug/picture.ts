import { withCode } from "../../../ui/src/dom";
import type { View } from "../../../core/src/protocol";
import type { RunHost } from "../../../ui/src/run/host";
import { mount, type RunView } from "../../../ui/src/run/view";
import type { Editors } from "../editor/editors";
import { byId, showPane } from "../page";
import type { Run } from "./run";

/** The core or the court with its controls: the host of the run's view. */
export class Picture {
  readonly view: RunView;
  private readonly element = byId("view", HTMLElement);
  private readonly speeds = new Map<View["kind"], number>();
  private readonly problem = byId("run-problem", HTMLElement);

  constructor(
    private readonly run: Run,
    editors: Editors,
  ) {
    const request: RunHost["request"] = run.request.bind(run);
    this.view = mount(this.element, {
      request: (command, args) =>
        command === "corelab/why" ? run.why((args as { threadId: number }).threadId) : request(command, args),
      openSource({ path, line }) {
        showPane("code");
        editors.reveal(path, line);
      },
      rememberSpeed: (speed) => run.view && this.speeds.set(run.view.kind, speed),
      replay: () => void run.restart(true),
    });
    matchMedia("(prefers-color-scheme: dark)").onchange = this.view.restyle.bind(this.view);
    run.onStart.listen(() => (this.element.className = "starting"));
    run.onChange.listen(this.draw.bind(this));
  }

  /** In steps a second, if the visitor has chosen one. */
  get speed(): number | undefined {
    return this.run.view && this.speeds.get(this.run.view.kind);
  }

  private draw(): void {
    const { view, isLive: live, story, session, options } = this.run;
    // A stand-in's picture needs no excuse until someone tries to play it.
    const reason = view && !live && !options.autoplay ? "" : (this.run.problem ?? "");
    const problem = reason && !live ? `It cannot start. ${reason}` : reason;
    if (this.problem.dataset.text !== problem) this.problem.replaceChildren(...withCode(problem));
    this.problem.dataset.text = problem;
    // The last picture is of another run.
    this.element.className = view ? "" : "absent";
    if (!view) return;
    const autoplay = options.autoplay ?? false;
    // A stand-in's picture is not that of the session that follows it.
    this.view.show({ view, live, story, session: `${session}/${String(live)}`, speed: this.speed, autoplay });
  }
}
