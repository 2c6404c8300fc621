import { messageOf } from "../../../vscode/src/errors";
import type { FromWebview, ToWebview, View } from "../../../vscode/src/protocol";
import { byId } from "../../../vscode/webview/dom";
import type { Editors } from "../editor/editors";
import { Frame } from "../frame";
import { sentence } from "../page";
import type { Run } from "./run";

/** The core or the court with its controls, which is the extension's own view. */
export class Picture {
  private readonly frame = new Frame<ToWebview, FromWebview>("view", "view.html", this.handle.bind(this));
  private readonly speeds = new Map<View["kind"], number>();
  private readonly problem = byId("run-problem", HTMLElement);

  constructor(
    private readonly run: Run,
    private readonly editors: Editors,
  ) {
    run.onStart.listen(() => (this.frame.element.className = "starting"));
    run.onChange.listen(this.draw.bind(this));
  }

  /** In steps a second, if the visitor has chosen one. */
  get speed(): number | undefined {
    return this.run.view && this.speeds.get(this.run.view.kind);
  }

  /** As the view's own button, which knows the speed. */
  togglePlaying(): void {
    this.frame.control("play")?.click();
  }

  focus(): void {
    this.frame.control("play")?.focus();
  }

  private draw(): void {
    const { view, isLive: live, story, session, options } = this.run;
    // A stand-in's picture needs no excuse until someone tries to play it.
    const reason = view && !live && !options.autoplay ? "" : (this.run.problem ?? "");
    const problem = reason && !live ? `It cannot start. ${reason}` : reason;
    if (this.problem.dataset.text !== problem) this.problem.replaceChildren(...sentence(problem));
    this.problem.dataset.text = problem;
    // The last picture is of another run.
    this.frame.element.className = view ? "" : "absent";
    if (!view) return;
    const autoplay = options.autoplay ?? false;
    // A stand-in's picture is not that of the session that follows it.
    this.frame.post({
      type: "show",
      view,
      live,
      story,
      session: `${session}/${String(live)}`,
      speed: this.speed,
      autoplay,
    });
  }

  private async handle(message: FromWebview): Promise<void> {
    const { run } = this;
    switch (message.type) {
      case "ready":
        this.draw();
        break;
      case "request": {
        const { id, command, arguments: args } = message;
        const answer =
          command === "corelab/why" ? run.why((args as { threadId: number }).threadId) : run.request(command, args);
        const reply = await answer.then(
          (body) => ({ body }),
          (error: unknown) => ({ error: messageOf(error) }),
        );
        this.frame.post({ type: "response", id, ...reply });
        break;
      }
      case "openSource":
        this.editors.reveal(message.place.path, message.place.line);
        break;
      case "speed":
        if (run.view) this.speeds.set(run.view.kind, message.speed);
        break;
      case "replay":
        await run.restart(true);
    }
  }
}
