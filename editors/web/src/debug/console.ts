import { html, withCode } from "../../../ui/src/dom";
import { isAbort } from "../events";
import { inWords } from "../notices";
import { byId, onPress } from "../page";
import type { Follower } from "./follower";
import type { Run } from "./run";

const MOST_ENTRIES = 200;

/** Under the editor: steps through the file in view, `why`, the debugger's commands, and what it has to say. */
export class DebugConsole {
  private readonly log = byId("log", HTMLElement);
  private readonly input = byId("command", HTMLInputElement);
  private readonly history: string[] = [];
  private recalled = 0;

  constructor(
    private readonly run: Run,
    private readonly follower: Follower,
  ) {
    const buttons = [
      onPress("step-back", () => this.step("stepBack")),
      onPress("step", () => this.step("next")),
      onPress("why", () => this.attempt(run.why(this.subjectOfWhy()))),
    ];
    run.onChange.listen(() => {
      for (const button of buttons) button.disabled = !run.isLive;
    });
    run.onOutput.listen(this.print.bind(this));
    this.input.onkeydown = (event) => {
      const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (event.key === "Enter") void this.submit();
      if (move === undefined) return;
      event.preventDefault();
      this.recalled = Math.max(0, Math.min(this.recalled + move, this.history.length));
      this.input.value = this.history[this.recalled] ?? "";
    };
  }

  print(text: string, className = ""): void {
    const entry = html("p", className, ...withCode(text.trimEnd()));
    this.log.append(entry);
    if (this.log.childElementCount > MOST_ENTRIES) this.log.firstElementChild?.remove();
    this.log.style.setProperty("--newest", `${entry.offsetHeight}px`);
    // The start of a long answer is what matters most.
    this.log.scrollTop = entry.offsetTop;
  }

  clear(): void {
    this.log.replaceChildren();
  }

  async step(command: "next" | "stepBack"): Promise<void> {
    if (this.run.isLive) await this.attempt(this.run.request(command, { threadId: this.follower.threadId }));
  }

  private subjectOfWhy(): number {
    return this.run.view?.threads.find(({ processes }) => processes === 0)?.id ?? this.follower.threadId;
  }

  private async submit(): Promise<void> {
    const expression = this.input.value.trim();
    if (!expression) return;
    this.input.value = "";
    this.recalled = this.history.push(expression);
    this.print(`> ${expression}`, "typed");
    await this.attempt(this.evaluate(expression));
  }

  private async evaluate(expression: string): Promise<void> {
    if (!this.run.isLive) throw new Error(this.run.problem ?? "nothing is running");
    const frameId = (await this.follower.topFrame(this.follower.threadId))?.id;
    const { result } = await this.run.request("evaluate", { expression, frameId, context: "repl" });
    if (result) this.print(result, "answer");
  }

  private async attempt(work: Promise<unknown>): Promise<void> {
    try {
      await work;
    } catch (error) {
      if (!isAbort(error)) this.print(inWords(error), "error");
    }
  }
}
